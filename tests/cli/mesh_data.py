"""Small meshes, written and read with VTK's own Python classes."""

import numpy as np
from vtkmodules import vtkCommonDataModel as model
from vtkmodules import vtkIOLegacy as legacy
from vtkmodules import vtkIOXML as xml
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkPoints


def put(attributes, arrays):
    for name, values in arrays.items():
        array = numpy_to_vtk(np.atleast_1d(values), deep=True)
        array.SetName(name)
        attributes.AddArray(array)


def with_arrays(mesh, points=None, cells=None, numbers=None):
    put(mesh.GetPointData(), points or {})
    put(mesh.GetCellData(), cells or {})
    put(mesh.GetFieldData(), numbers or {})
    return mesh


def as_points(positions):
    points = vtkPoints()
    points.SetData(numpy_to_vtk(np.asarray(positions, float), deep=True))
    return points


def positions(mesh):
    return np.array([mesh.GetPoint(point) for point in range(mesh.GetNumberOfPoints())])


def sheet(nx=4, ny=3, width=1.0, seed=None, kind=model.vtkUnstructuredGrid):
    """Quadrilaterals over `width` by 1 at z = 0. A seed shuffles the points."""
    x, y = np.meshgrid(np.linspace(0, width, nx), np.linspace(0, 1, ny))
    order = np.arange(nx * ny) if seed is None else np.random.default_rng(seed).permutation(nx * ny)
    number = np.argsort(order).reshape(ny, nx)
    mesh = kind()
    mesh.SetPoints(as_points(np.stack([x.ravel(), y.ravel(), 0 * x.ravel()], 1)[order]))
    mesh.Allocate()
    for j, i in np.ndindex(ny - 1, nx - 1):
        mesh.InsertNextCell(model.VTK_QUAD, 4, number[[j, j, j + 1, j + 1], [i, i + 1, i + 1, i]].tolist())
    return mesh


def save(mesh, path, *calls):
    """`calls` are the writer's methods, each a name or a name and an argument."""
    path.parent.mkdir(parents=True, exist_ok=True)
    writers = {".vtk": legacy.vtkDataSetWriter, ".vtm": xml.vtkXMLMultiBlockDataWriter}
    writer = writers.get(path.suffix, xml.vtkXMLDataSetWriter)()
    writer.SetFileName(str(path))
    writer.SetInputData(mesh)
    for call in calls:
        name, *arguments = (call,) if isinstance(call, str) else call
        getattr(writer, name)(*arguments)
    assert writer.Write() == 1
    return path


def load(path):
    reader = {".vtk": legacy.vtkDataSetReader, ".vtm": xml.vtkXMLMultiBlockDataReader}.get(
        path.suffix, xml.vtkXMLGenericDataObjectReader
    )()
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutputDataObject(0)


def arrays(attributes):
    return {
        attributes.GetArrayName(a): vtk_to_numpy(attributes.GetArray(a)) for a in range(attributes.GetNumberOfArrays())
    }


def save_pvd(path, entries):
    rows = "".join(f'<DataSet timestep="{time}" file="{file.relative_to(path.parent)}"/>' for time, file in entries)
    path.write_text(f'<?xml version="1.0"?><VTKFile type="Collection"><Collection>{rows}</Collection></VTKFile>')
    return path
