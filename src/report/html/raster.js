// Which points colour each pixel. That is found once for a view, and every frame and layer then only looks it up.
"use strict";

const FEWEST_FOR_SURFACE = 60;

// Three points for each pixel, the heaviest first, and their weights. The first is −1 where there is nothing.
class Cover {
  constructor(width, height) {
    Object.assign(this, {width, height});
    this.points = new Int32Array(3 * width * height).fill(-1);
    this.weights = new Float32Array(3 * width * height);
  }

  take(x, y, point) {
    const at = 3 * (y * this.width + x);
    this.points.fill(point, at, at + 3);
    this.weights[at] = 1;
  }

  pointAt(x, y) {
    return this.points[3 * (Math.floor(y) * this.width + Math.floor(x))] ?? -1;
  }

  eachPixel(left, right, top, bottom, visit) {
    for (let y = Math.max(0, Math.floor(top)); y < Math.min(this.height, bottom); ++y) {
      for (let x = Math.max(0, Math.floor(left)); x < Math.min(this.width, right); ++x) visit(x, y);
    }
  }

  // Positions are in pixels from here on. A node colours the cell that reaches halfway to its neighbours.
  addCells(xs, ys) {
    const [across, down] = [cellEdges(xs), cellEdges(ys)];
    xs.forEach((x, point) => {
      const edges = [...across.get(x), ...down.get(ys[point])].map(Math.round);
      this.eachPixel(...edges, (column, row) => this.take(column, row, point));
    });
  }

  addDots(xs, ys, order, radius) {
    for (const point of order) {
      const [x, y] = [xs[point], ys[point]];
      this.eachPixel(x - radius, x + radius, y - radius, y + radius, (column, row) => {
        if (Math.hypot(column + 0.5 - x, row + 0.5 - y) <= radius) this.take(column, row, point);
      });
    }
  }

  addTriangles(xs, ys, triangles) {
    for (const corners of triangles) {
      const [[ax, bx, cx], [ay, by, cy]] = [xs, ys].map((values) => corners.map((corner) => values[corner]));
      const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
      this.eachPixel(Math.min(ax, bx, cx), Math.max(ax, bx, cx), Math.min(ay, by, cy), Math.max(ay, by, cy), (x, y) => {
        const second = ((x + 0.5 - ax) * (cy - ay) - (y + 0.5 - ay) * (cx - ax)) / area;
        const third = ((bx - ax) * (y + 0.5 - ay) - (by - ay) * (x + 0.5 - ax)) / area;
        if (!(Math.min(second, third, 1 - second - third) > -1e-9)) return;
        const shares = [1 - second - third, second, third];
        const heaviest = shares.indexOf(Math.max(...shares));
        for (let turn = 0; turn < 3; ++turn) {
          this.points[3 * (y * this.width + x) + turn] = corners[(heaviest + turn) % 3];
          this.weights[3 * (y * this.width + x) + turn] = shares[(heaviest + turn) % 3];
        }
      });
    }
  }

  // Missing values are hatched in grey, which no colour map has.
  image(values, scale) {
    const {width, height, points, weights} = this;
    const image = new ImageData(width, height);
    for (let pixel = 0, at = 0; pixel < width * height; ++pixel, at += 3) {
      if (points[at] < 0) continue;
      let value = 0;
      for (let turn = 0; turn < 3; ++turn) value += weights[at + turn] * values[points[at + turn]];
      if (!known(value)) value = values[points[at]];
      if (known(value)) image.data.set(scale.of(value), 4 * pixel);
      else image.data.fill(((pixel % width) + Math.floor(pixel / width)) % 7 < 2 ? 140 : 190, 4 * pixel, 4 * pixel + 3);
      image.data[4 * pixel + 3] = 255;
    }
    return image;
  }
}

// From each distinct position to the two edges of its cell.
function cellEdges(positions) {
  const nodes = Float64Array.from(new Set(positions)).sort();
  return new Map(
    Array.from(nodes, (node, index) => {
      const before = nodes[index - 1] ?? 2 * node - nodes[index + 1];
      const after = nodes[index + 1] ?? 2 * node - before;
      return [node, [(before + node) / 2, (node + after) / 2]];
    }),
  );
}

// A sketch seen along its axis `depth`, if it has three.
class Plane {
  constructor(sketch, depth = 2) {
    this.sketch = sketch;
    const rank = ({role}) => ["lon", "x", "lat", "y", "z"].indexOf(role);
    const axes = sketch.axes.slice().sort((a, b) => rank(a) - rank(b));
    this.solid = axes.length > 2 && axes.splice(depth, 1)[0];
    this.axes = axes.slice(0, 2);
    this.positions = this.axes.map(({values}) => unpack(values));
    this.dotted =
      !sketch.grid && !sketch.columns && (Boolean(this.solid) || this.positions[0].length < FEWEST_FOR_SURFACE);
    this.bounds = this.positions.map((values) => {
      const [least, most] = extent(sketch.grid ? cellEdges(values).values() : [values]);
      const margin = this.dotted ? 0.05 * (most - least) : 0;
      return [least - margin, most + margin];
    });
    // Width over height: true to scale where the axes measure alike, within what a panel can show.
    const [[left, right], [bottom, top]] = this.bounds;
    const geographic = this.axes[0].role === "lon" && this.axes[1].role === "lat";
    const shrink = geographic ? Math.max(0.2, Math.cos((((bottom + top) / 2) * Math.PI) / 180)) : 1;
    this.trueAspect =
      geographic || this.axes[0].units === this.axes[1].units ? (shrink * (right - left)) / (top - bottom) : 1.5;
    this.aspect = Math.min(7, Math.max(0.5, this.trueAspect));
  }

  // From positions to their shares of the bounds, times `size`.
  shares(axis, size = 1) {
    return scaleOf({least: this.bounds[axis][0], most: this.bounds[axis][1]}, 0, size);
  }

  // A view is {centre: [x, y] as shares of the bounds, zoom}. This gives its ends on each axis.
  window({centre, zoom}) {
    return this.bounds.map(([least, most], axis) =>
      [-0.5, 0.5].map((side) => least + (most - least) * (centre[axis] + side / zoom)),
    );
  }

  // All of it, unless most points crowd into a small part, as round a wing in a far field.
  firstView() {
    const cores = this.positions.map((values, axis) => {
      const sorted = values.slice().sort();
      return [0.2, 0.8].map((share) => this.shares(axis)(sorted[Math.floor(share * sorted.length)]));
    });
    const size = Math.max(...cores.map(([least, most]) => most - least));
    if (this.dotted || !(size > 0 && size < 0.2)) return {centre: [0.5, 0.5], zoom: 1};
    return {centre: cores.map(([least, most]) => (least + most) / 2), zoom: 1 / (2 * size)};
  }

  // Of a solid, only the share `cut` that is farthest from the eye is drawn.
  cover(view, width, height, cut) {
    const [[left, right], [bottom, top]] = this.window(view);
    const xs = this.positions[0].map(scaleOf({least: left, most: right}, 0, width));
    const ys = this.positions[1].map(scaleOf({least: bottom, most: top}, height, 0));
    const cover = new Cover(width, height);
    if (this.sketch.grid) {
      cover.addCells(xs, ys);
    } else if (this.solid) {
      const depths = unpack(this.solid.values);
      const [least, most] = extent([depths]);
      const order = indices(xs.length).filter((point) => depths[point] - least <= cut * (most - least));
      const radius = Math.max(1.5, 1.3 * view.zoom * Math.sqrt((width * height) / xs.length));
      cover.addDots(
        xs,
        ys,
        order.sort((a, b) => depths[a] - depths[b]),
        Math.min(radius, width / 30),
      );
    } else if (this.dotted) {
      cover.addDots(xs, ys, indices(xs.length), Math.sqrt(width * height) / 35);
    } else {
      cover.addTriangles(xs, ys, (this.sketch.triangles ??= this.triangles()));
    }
    return cover;
  }

  triangles() {
    const sides = [Math.min(1, this.trueAspect), Math.min(1, 1 / this.trueAspect)];
    const [xs, ys] = this.positions.map((values, axis) => values.map(this.shares(axis, sides[axis])));
    if (!this.sketch.columns) return trianglesOf(xs, ys);
    // A cell that crosses the seam of the longitudes would be drawn across the whole map.
    const torn = (corners) =>
      this.axes[0].role === "lon" &&
      corners.some((corner) => Math.abs(this.positions[0][corner] - this.positions[0][corners[0]]) > 180);
    return gridTriangles(xs, ys, this.sketch.columns).filter((corners) => !torn(corners));
  }
}
