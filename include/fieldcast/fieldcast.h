/* fieldcast for C99: load a model, give a state what is known, advance it, and predict at points.
 *
 * Arrays are of doubles in the user's units, with the last index fastest. Each comes with its size, which is how many
 * doubles it holds; an array of size 0 may be NULL. Variables are in the order that fieldcast_name gives.
 *
 * Any thread may make any call. A call computes on its own thread alone, and leaves signal handlers, floating-point
 * modes and flags, and OpenMP's thread count as it found them. Calls on one state take turns. */
#ifndef FIELDCAST_FIELDCAST_H
#define FIELDCAST_FIELDCAST_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size,cppcoreguidelines-*) */
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fieldcast_model fieldcast_model;
typedef struct fieldcast_state fieldcast_state;

/* What a call returns. After a fault in the input, its state and its output arrays are as they were. */
enum { FIELDCAST_OK = 0, FIELDCAST_FAILURE = 1, FIELDCAST_BAD_INPUT = 2 };

/* Why this thread's last call failed, or "". Valid until its next call. */
const char* fieldcast_error(void);
/* What that call assumed, and the limits of its result, a line for each; or "". Valid as long. */
const char* fieldcast_notes(void);

/* Reads a model of any job. On failure, *model is NULL. */
int fieldcast_load(const char* path, fieldcast_model** model);
/* Its states stay usable. NULL is allowed. */
void fieldcast_free_model(fieldcast_model* model);

/* A model's lists. The inputs are a steady model's input fields, and otherwise the outputs again. The parameters of a
 * stations model are its covariates. */
enum { FIELDCAST_AXES, FIELDCAST_OUTPUTS, FIELDCAST_INPUTS, FIELDCAST_PARAMETERS, FIELDCAST_FORCINGS };

/* These return NULL or -1 on failure. Texts last as long as the model. */
const char* fieldcast_job(const fieldcast_model* model); /* "dynamics", "steady" or "stations" */
int fieldcast_count(const fieldcast_model* model, int list);
const char* fieldcast_name(const fieldcast_model* model, int list, int index);
const char* fieldcast_units(const fieldcast_model* model, int list, int index);
int fieldcast_history(const fieldcast_model* model); /* how many frames a dynamics model starts from */
double fieldcast_step(const fieldcast_model* model); /* in its time units; 0 for a steady model */
const char* fieldcast_time_units(const fieldcast_model* model);

/* A state is one forecast, case or set of readings. Each fieldcast_give_* but the forcing's begins it anew. */
int fieldcast_new_state(const fieldcast_model* model, fieldcast_state** state);
void fieldcast_free_state(fieldcast_state* state);

/* dynamics: points [N][axes], frames [history][N][inputs] a step apart with the last at `time`, and the parameters.
 * NaN is missing. */
int fieldcast_give_frames(fieldcast_state* state, const double* points, size_t points_size, const double* frames,
                          size_t frames_size, const double* parameters, size_t parameters_size, double time);
/* dynamics, after the frames: adds values [T][forcings] at rising times [T]. Straight lines join them, and they must
 * reach as far as the state is advanced. */
int fieldcast_give_forcing(fieldcast_state* state, const double* times, size_t times_size, const double* values,
                           size_t values_size);
/* steady: the case's points [N][axes], its input fields [N][inputs], and its parameters. */
int fieldcast_give_case(fieldcast_state* state, const double* points, size_t points_size, const double* fields,
                        size_t fields_size, const double* parameters, size_t parameters_size);
/* stations: values [R][inputs] read at points [R][axes + parameters] and times [R], in seconds since 1970 UTC. NaN is
 * missing. The state's time is that of the last reading. */
int fieldcast_give_readings(fieldcast_state* state, const double* points, size_t points_size, const double* times,
                            size_t times_size, const double* values, size_t values_size);

/* dynamics and stations: moves the state's time on by any duration, in the model's time units. */
int fieldcast_advance(fieldcast_state* state, double duration);

/* Writes the mean [Q][outputs] at points [Q][axes], or for stations [Q][axes + parameters]. Unless `deviation` is NULL,
 * it gets the expected error in the same way. Asking a dynamics state at its last points again is fastest. */
int fieldcast_predict(fieldcast_state* state, const double* points, size_t points_size, double* mean, size_t mean_size,
                      double* deviation, size_t deviation_size);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size,cppcoreguidelines-*) */

#endif
