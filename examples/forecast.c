/* Forecasts a wave on the unit square with a dynamics model of one variable, and prints its course at two probes.
 *
 *   cc forecast.c -lfieldcast -lm -o forecast && ./forecast model.safetensors */
#include <fieldcast/fieldcast.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 16, POINTS = SIDE * SIDE, PROBES = 2 };

static void check(int status) {
  fputs(fieldcast_notes(), stderr);
  if (status == FIELDCAST_OK) return;
  fprintf(stderr, "%s\n", fieldcast_error());
  exit(status);
}

int main(int count, char** words) {
  const double probes[PROBES][2] = {{0.25, 0.5}, {0.7, 0.3}};
  double points[POINTS][2], frame[POINTS], mean[PROBES], deviation[PROBES];
  fieldcast_model* model = NULL;
  fieldcast_state* state = NULL;

  check(fieldcast_load(count > 1 ? words[1] : "model.safetensors", &model));
  check(fieldcast_new_state(model, &state));

  for (int i = 0; i < POINTS; ++i) {
    const double x = points[i][0] = (i % SIDE) / (SIDE - 1.0);
    const double y = points[i][1] = (i / SIDE) / (SIDE - 1.0);
    frame[i] = 280 + sin(3 * x) * cos(2 * y);
  }
  check(fieldcast_give_frames(state, points[0], 2 * POINTS, frame, POINTS, NULL, 0, 0.0));

  printf("step, and %s at each probe with its expected error\n", fieldcast_name(model, FIELDCAST_OUTPUTS, 0));
  for (int step = 1; step <= 4; ++step) {
    check(fieldcast_advance(state, fieldcast_step(model)));
    check(fieldcast_predict(state, probes[0], 2 * PROBES, mean, PROBES, deviation, PROBES));
    printf("%d %.6f %.6f %.6f %.6f\n", step, mean[0], deviation[0], mean[1], deviation[1]);
  }

  fieldcast_free_state(state);
  fieldcast_free_model(model);
  return 0;
}
