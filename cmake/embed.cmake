# Run as a script. Writes the source file OUTPUT, which holds FOLDER/page.html with its styles and scripts in place.
file(READ "${FOLDER}/page.html" page)
file(GLOB parts RELATIVE "${FOLDER}" "${FOLDER}/*.css" "${FOLDER}/*.js")
foreach(part ${parts})
  file(READ "${FOLDER}/${part}" text)
  string(REPLACE "<link rel=\"stylesheet\" href=\"${part}\">" "<style>\n${text}</style>" page "${page}")
  string(REPLACE "<script src=\"${part}\"></script>" "<script>\n${text}</script>" page "${page}")
endforeach()
file(WRITE "${OUTPUT}"
  "namespace fieldcast::report {\nextern const char* const kPageTemplate = R\"page(${page})page\";\n}\n")
