! fieldcast for Fortran 2018. Compile this file with your program; fieldcast.h describes each call.
!
! Arrays are real(c_double) of any rank, with C's indices reversed: points(axes, N), frames(inputs, N, history) and
! mean(outputs, Q). With one variable, a field u(nx, ny) serves as it is. Indices count from 1.
! A call that fails stops the program with its message, unless it was given `status`.
module fieldcast
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: fieldcast_model, fieldcast_state, fieldcast_error, fieldcast_notes

  integer, parameter, public :: fieldcast_ok = 0, fieldcast_failure = 1, fieldcast_bad_input = 2
  integer, parameter, public :: fieldcast_axes = 0, fieldcast_outputs = 1, fieldcast_inputs = 2, &
                                fieldcast_parameters = 3, fieldcast_forcings = 4

  type :: fieldcast_model
    type(c_ptr), private :: handle = c_null_ptr
  contains
    procedure :: load, job, history, step, time_units, units
    procedure :: count => count_of, name => name_of, free => free_model
  end type

  type :: fieldcast_state
    type(c_ptr), private :: handle = c_null_ptr
  contains
    procedure :: create, give_frames, give_forcing, give_case, give_readings, advance, predict
    procedure :: free => free_state
  end type

  ! An array as C takes it.
  type :: span
    type(c_ptr) :: start = c_null_ptr
    integer(c_size_t) :: size = 0
  end type

  abstract interface
    type(c_ptr) function last_text() bind(c)
      import
    end function
    type(c_ptr) function model_text(model) bind(c)
      import
      type(c_ptr), value :: model
    end function
    type(c_ptr) function entry_text(model, list, index) bind(c)
      import
      type(c_ptr), value :: model
      integer(c_int), value :: list, index
    end function
    subroutine release(handle) bind(c)
      import
      type(c_ptr), value :: handle
    end subroutine
    integer(c_int) function give_three(state, a, a_size, b, b_size, c, c_size) bind(c)
      import
      type(c_ptr), value :: state, a, b, c
      integer(c_size_t), value :: a_size, b_size, c_size
    end function
  end interface
  procedure(last_text), bind(c, name="fieldcast_error") :: c_error
  procedure(last_text), bind(c, name="fieldcast_notes") :: c_notes
  procedure(model_text), bind(c, name="fieldcast_job") :: c_job
  procedure(model_text), bind(c, name="fieldcast_time_units") :: c_time_units
  procedure(entry_text), bind(c, name="fieldcast_name") :: c_name
  procedure(entry_text), bind(c, name="fieldcast_units") :: c_units
  procedure(release), bind(c, name="fieldcast_free_model") :: c_free_model
  procedure(release), bind(c, name="fieldcast_free_state") :: c_free_state
  procedure(give_three), bind(c, name="fieldcast_give_case") :: c_give_case
  procedure(give_three), bind(c, name="fieldcast_give_readings") :: c_give_readings

  interface
    integer(c_size_t) function c_length(text) bind(c, name="strlen")
      import
      type(c_ptr), value :: text
    end function
    integer(c_int) function c_load(path, model) bind(c, name="fieldcast_load")
      import
      character(kind=c_char), intent(in) :: path(*)
      type(c_ptr), intent(out) :: model
    end function
    integer(c_int) function c_count(model, list) bind(c, name="fieldcast_count")
      import
      type(c_ptr), value :: model
      integer(c_int), value :: list
    end function
    integer(c_int) function c_history(model) bind(c, name="fieldcast_history")
      import
      type(c_ptr), value :: model
    end function
    real(c_double) function c_step(model) bind(c, name="fieldcast_step")
      import
      type(c_ptr), value :: model
    end function
    integer(c_int) function c_new_state(model, state) bind(c, name="fieldcast_new_state")
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(out) :: state
    end function
    integer(c_int) function c_give_frames(state, points, points_size, frames, frames_size, parameters, &
                                          parameters_size, time) bind(c, name="fieldcast_give_frames")
      import
      type(c_ptr), value :: state, points, frames, parameters
      integer(c_size_t), value :: points_size, frames_size, parameters_size
      real(c_double), value :: time
    end function
    integer(c_int) function c_give_forcing(state, times, times_size, values, values_size) &
      bind(c, name="fieldcast_give_forcing")
      import
      type(c_ptr), value :: state, times, values
      integer(c_size_t), value :: times_size, values_size
    end function
    integer(c_int) function c_advance(state, duration) bind(c, name="fieldcast_advance")
      import
      type(c_ptr), value :: state
      real(c_double), value :: duration
    end function
    integer(c_int) function c_predict(state, points, points_size, mean, mean_size, deviation, deviation_size) &
      bind(c, name="fieldcast_predict")
      import
      type(c_ptr), value :: state, points, mean, deviation
      integer(c_size_t), value :: points_size, mean_size, deviation_size
    end function
  end interface

contains

  ! "" for a null pointer.
  function text_at(pointer) result(text)
    type(c_ptr), intent(in) :: pointer
    character(:), allocatable :: text
    character(kind=c_char), pointer :: letters(:)
    text = ""
    if (.not. c_associated(pointer)) return
    call c_f_pointer(pointer, letters, [c_length(pointer)])
    if (size(letters) > 0) text = transfer(letters, repeat(" ", size(letters)))
  end function

  ! `array` must be contiguous already, or this would point at a copy.
  type(span) function span_of(array)
    real(c_double), intent(in), target, optional :: array(..)
    span_of = span()
    if (.not. present(array)) return
    if (size(array, kind=c_size_t) > 0) span_of = span(c_loc(array), size(array, kind=c_size_t))
  end function

  subroutine finish(returned, status)
    integer(c_int), intent(in) :: returned
    integer, intent(out), optional :: status
    character(:), allocatable :: message
    if (present(status)) then
      status = returned
    else if (returned /= fieldcast_ok) then
      message = "fieldcast: "//fieldcast_error()
      error stop message
    end if
  end subroutine

  function fieldcast_error() result(text)
    character(:), allocatable :: text
    text = text_at(c_error())
  end function

  function fieldcast_notes() result(text)
    character(:), allocatable :: text
    text = text_at(c_notes())
  end function

  subroutine load(model, path, status)
    class(fieldcast_model), intent(inout) :: model
    character(*), intent(in) :: path
    integer, intent(out), optional :: status
    call model%free()
    call finish(c_load(trim(path)//c_null_char, model%handle), status)
  end subroutine

  subroutine free_model(model)
    class(fieldcast_model), intent(inout) :: model
    call c_free_model(model%handle)
    model%handle = c_null_ptr
  end subroutine

  function job(model) result(text)
    class(fieldcast_model), intent(in) :: model
    character(:), allocatable :: text
    text = text_at(c_job(model%handle))
  end function

  integer function count_of(model, list)
    class(fieldcast_model), intent(in) :: model
    integer, intent(in) :: list
    count_of = c_count(model%handle, int(list, c_int))
  end function

  function name_of(model, list, index) result(text)
    class(fieldcast_model), intent(in) :: model
    integer, intent(in) :: list, index
    character(:), allocatable :: text
    text = text_at(c_name(model%handle, int(list, c_int), int(index - 1, c_int)))
  end function

  function units(model, list, index) result(text)
    class(fieldcast_model), intent(in) :: model
    integer, intent(in) :: list, index
    character(:), allocatable :: text
    text = text_at(c_units(model%handle, int(list, c_int), int(index - 1, c_int)))
  end function

  integer function history(model)
    class(fieldcast_model), intent(in) :: model
    history = c_history(model%handle)
  end function

  real(c_double) function step(model)
    class(fieldcast_model), intent(in) :: model
    step = c_step(model%handle)
  end function

  function time_units(model) result(text)
    class(fieldcast_model), intent(in) :: model
    character(:), allocatable :: text
    text = text_at(c_time_units(model%handle))
  end function

  subroutine create(state, model, status)
    class(fieldcast_state), intent(inout) :: state
    type(fieldcast_model), intent(in) :: model
    integer, intent(out), optional :: status
    call state%free()
    call finish(c_new_state(model%handle, state%handle), status)
  end subroutine

  subroutine free_state(state)
    class(fieldcast_state), intent(inout) :: state
    call c_free_state(state%handle)
    state%handle = c_null_ptr
  end subroutine

  subroutine give_frames(state, points, frames, time, parameters, status)
    class(fieldcast_state), intent(inout) :: state
    real(c_double), intent(in), contiguous, target :: points(..), frames(..)
    real(c_double), intent(in) :: time
    real(c_double), intent(in), contiguous, target, optional :: parameters(:)
    integer, intent(out), optional :: status
    type(span) :: a, b, c
    a = span_of(points); b = span_of(frames); c = span_of(parameters)
    call finish(c_give_frames(state%handle, a%start, a%size, b%start, b%size, c%start, c%size, time), status)
  end subroutine

  subroutine give_forcing(state, times, values, status)
    class(fieldcast_state), intent(inout) :: state
    real(c_double), intent(in), contiguous, target :: times(:), values(..)
    integer, intent(out), optional :: status
    type(span) :: a, b
    a = span_of(times); b = span_of(values)
    call finish(c_give_forcing(state%handle, a%start, a%size, b%start, b%size), status)
  end subroutine

  subroutine give_case(state, points, fields, parameters, status)
    class(fieldcast_state), intent(inout) :: state
    real(c_double), intent(in), contiguous, target :: points(..)
    real(c_double), intent(in), contiguous, target, optional :: fields(..), parameters(:)
    integer, intent(out), optional :: status
    type(span) :: a, b, c
    a = span_of(points); b = span_of(fields); c = span_of(parameters)
    call finish(c_give_case(state%handle, a%start, a%size, b%start, b%size, c%start, c%size), status)
  end subroutine

  subroutine give_readings(state, points, times, values, status)
    class(fieldcast_state), intent(inout) :: state
    real(c_double), intent(in), contiguous, target :: points(..), times(:), values(..)
    integer, intent(out), optional :: status
    type(span) :: a, b, c
    a = span_of(points); b = span_of(times); c = span_of(values)
    call finish(c_give_readings(state%handle, a%start, a%size, b%start, b%size, c%start, c%size), status)
  end subroutine

  subroutine advance(state, duration, status)
    class(fieldcast_state), intent(inout) :: state
    real(c_double), intent(in) :: duration
    integer, intent(out), optional :: status
    call finish(c_advance(state%handle, duration), status)
  end subroutine

  subroutine predict(state, points, mean, deviation, status)
    class(fieldcast_state), intent(inout) :: state
    real(c_double), intent(in), contiguous, target :: points(..)
    real(c_double), intent(inout), contiguous, target :: mean(..)
    real(c_double), intent(inout), contiguous, target, optional :: deviation(..)
    integer, intent(out), optional :: status
    type(span) :: a, b, c
    a = span_of(points); b = span_of(mean); c = span_of(deviation)
    call finish(c_predict(state%handle, a%start, a%size, b%start, b%size, c%start, c%size), status)
  end subroutine

end module
