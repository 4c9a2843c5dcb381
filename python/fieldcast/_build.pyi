# CMake writes this module.
VERSION: str
TORCH: str
