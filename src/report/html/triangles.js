// Joins scattered points into triangles, so that a mesh can be drawn without its cells.
"use strict";

// Delaunay's triangles as a flat list of corners, by adding points one by one and flipping edges. Coordinates are
// from 0 to 1.
function delaunay(unitXs, unitYs) {
  const count = unitXs.length;
  // A tiny shake settles the ties of points on one line or circle. Three far points hold all the others.
  const shaken = (values, key) => Array.from(values, (value, index) => value + 1e-9 * Math.sin(key * index * index));
  const xs = [...shaken(unitXs, 1), -100, 100, 0];
  const ys = [...shaken(unitYs, Math.SQRT2), -100, -100, 100];
  const turn = (a, b, c) => (xs[b] - xs[a]) * (ys[c] - ys[a]) - (ys[b] - ys[a]) * (xs[c] - xs[a]);
  const inCircle = (a, b, c, p) => {
    const lift = (v) => (xs[v] - xs[p]) ** 2 + (ys[v] - ys[p]) ** 2;
    return lift(a) * turn(p, b, c) + lift(b) * turn(p, c, a) + lift(c) * turn(p, a, b) > 0;
  };

  // Edge e starts at corners[e] and belongs to the triangle at e - e % 3. Its twin runs back along it.
  const [corners, twins] = [
    [count, count + 1, count + 2],
    [-1, -1, -1],
  ];
  const next = (edge) => (edge % 3 === 2 ? edge - 2 : edge + 1);
  const set = (triangle, ...own) => own.forEach((corner, offset) => (corners[triangle + offset] = corner));
  const link = (...pairs) =>
    pairs.forEach(([edge, twin]) => {
      twins[edge] = twin;
      if (twin >= 0) twins[twin] = edge;
    });

  // Taken strip by strip, each point lies a short walk from the last.
  const strip = (index) => Math.floor((ys[index] * Math.sqrt(count)) / 4);
  let here = 0;
  for (const p of indices(count).sort((a, b) => strip(a) - strip(b) || (xs[a] - xs[b]) * (strip(a) % 2 ? -1 : 1))) {
    for (let steps = 0; steps < corners.length; ++steps) {
      const exit = [here, here + 1, here + 2].find((edge) => turn(corners[edge], corners[next(edge)], p) < 0);
      if (exit === undefined) break;
      here = twins[exit] - (twins[exit] % 3);
    }
    const [[a, b, c], [, bc, ca]] = [corners.slice(here, here + 3), twins.slice(here, here + 3)];
    const [second, third] = [corners.length, corners.length + 3];
    set(here, a, b, p);
    set(second, b, c, p);
    set(third, c, a, p);
    link([second, bc], [third, ca], [here + 1, second + 2], [second + 1, third + 2], [third + 1, here + 2]);
    // In each of these triangles, the first edge faces p.
    for (const unsure = [here, second, third]; unsure.length > 0; ) {
      const own = unsure.pop();
      const twin = twins[own];
      if (twin < 0) continue;
      const [from, to, far] = [corners[own], corners[own + 1], corners[next(next(twin))]];
      if (!inCircle(from, to, p, far)) continue;
      const other = twin - (twin % 3);
      link(
        [own, twins[next(twin)]],
        [other, twins[next(next(twin))]],
        [other + 1, twins[own + 1]],
        [own + 1, other + 2],
      );
      set(own, from, far, p);
      set(other, far, to, p);
      unsure.push(own, other);
    }
  }
  return corners;
}

// Those triangles [a, b, c], less the ones in a hole or a bay: their empty circles are wide beside the cells around.
function trianglesOf(xs, ys) {
  const corners = delaunay(xs, ys);
  const all = indices(corners.length / 3)
    .map((index) => corners.slice(3 * index, 3 * index + 3))
    .filter((triangle) => Math.max(...triangle) < xs.length);
  const length = (a, b) => Math.hypot(xs[a] - xs[b], ys[a] - ys[b]);
  const radii = all.map(
    ([a, b, c]) =>
      (length(a, b) * length(b, c) * length(c, a)) /
      Math.abs(2 * ((xs[b] - xs[a]) * (ys[c] - ys[a]) - (ys[b] - ys[a]) * (xs[c] - xs[a]))),
  );
  const around = Array.from(xs, () => []);
  all.forEach((triangle, index) => triangle.forEach((corner) => around[corner].push(radii[index])));
  // A point on the rim of a hole may have more triangles in the hole than in the mesh, so only its small ones count.
  const usual = around.map((own) => own.sort((a, b) => a - b)[1] ?? own[0]);
  return all.filter((triangle, index) => radii[index] < 3.5 * Math.max(...triangle.map((corner) => usual[corner])));
}

// Of a curved grid whose rows have `columns` nodes. Where its ends meet, as round a wing, they are joined.
function gridTriangles(xs, ys, columns) {
  const rows = xs.length / columns;
  const length = (a, b) => Math.hypot(xs[a] - xs[b], ys[a] - ys[b]);
  const cellsAlong = (count, stride, starts) => {
    const [last, closed] = [
      (count - 1) * stride,
      (start) =>
        length(start, start + last) <=
        2 * Math.max(length(start, start + stride), length(start + last - stride, start + last)),
    ];
    return count > 5 && starts.every(closed) ? count : count - 1;
  };
  const node = (row, column) => (row % rows) * columns + (column % columns);
  const across = indices(
    cellsAlong(
      columns,
      1,
      indices(rows).map((row) => row * columns),
    ),
  );
  return indices(cellsAlong(rows, columns, indices(columns))).flatMap((row) =>
    across.flatMap((column) => [
      [node(row, column), node(row, column + 1), node(row + 1, column + 1)],
      [node(row, column), node(row + 1, column + 1), node(row + 1, column)],
    ]),
  );
}
