! A solver that exchanges heat with a forecast of its surroundings.
!
! A rod along y = 1/2 obeys dT/dt = kappa d2T/dx2 + h (u - T), where u is the temperature around it. A dynamics model of
! one variable on the unit square forecasts u, in steps much longer than the rod's own.
!
!   gfortran fieldcast.f90 time_loop.f90 -lfieldcast -o time_loop && ./time_loop model.safetensors
program time_loop
  use, intrinsic :: iso_c_binding, only: dp => c_double
  use fieldcast
  implicit none

  integer, parameter :: side = 16, nodes = 11, substeps = 8
  real(dp), parameter :: kappa = 0.01_dp, h = 0.5_dp, dx = 1.0_dp/(nodes - 1)
  type(fieldcast_model) :: model
  type(fieldcast_state) :: air
  real(dp) :: grid(2, side, side), start(side, side), rod(2, nodes), u(nodes), t(0:nodes + 1), dt
  character(4096) :: path
  integer :: i, j, step

  call get_command_argument(1, path)
  call model%load(path)
  call air%create(model)
  dt = model%step()/substeps

  ! 1. The surroundings at the start.
  do j = 1, side
    do i = 1, side
      grid(:, i, j) = [i - 1, j - 1]/(side - 1.0_dp)
    end do
  end do
  start = 280 + sin(3*grid(1, :, :))*cos(2*grid(2, :, :))
  call air%give_frames(grid, start, time=0.0_dp)

  ! 2. The rod.
  rod(1, :) = [(i*dx, i=0, nodes - 1)]
  rod(2, :) = 0.5_dp
  t = 280

  ! 3. Both advance together.
  print "(a)", "time, "//model%name(fieldcast_outputs, 1)//" and the rod's temperature at its middle, in " &
    //model%units(fieldcast_outputs, 1)
  do step = 1, 4*substeps
    call air%advance(dt)
    call air%predict(rod, u)
    t(0) = t(2)
    t(nodes + 1) = t(nodes - 1)
    t(1:nodes) = t(1:nodes) + dt*(kappa*(t(0:nodes - 1) - 2*t(1:nodes) + t(2:))/dx**2 + h*(u - t(1:nodes)))
    if (mod(step, substeps) == 0) print "(3f12.6)", step*dt, u((nodes + 1)/2), t((nodes + 1)/2)
  end do

  call air%free()
  call model%free()
end program
