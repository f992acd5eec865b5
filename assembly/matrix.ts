// The linear algebra of training.
import { addRows, addScaled, dot, FEED_ENTRY, feedRow } from './vectors';

const LARGEST = 512;
const ZEROS = memory.data(LARGEST * 4, 16);
const FEED = memory.data(LARGEST * i32(FEED_ENTRY), 8);

@unmanaged
export class Matrix {
  /** Rows are padded with zeros to a multiple of 8 numbers. */
  rowBytes: usize;
  bytes: usize;
  start: usize;

  constructor(
    public rows: i32,
    public columns: i32,
  ) {
    this.rowBytes = ((columns + 7) & ~7) * 4;
    this.bytes = rows * this.rowBytes;
    this.start = heap.alloc(this.bytes);
  }

  row(row: i32): usize {
    return this.start + row * this.rowBytes;
  }

  at(row: i32, column: i32): f32 {
    return load<f32>(this.row(row) + column * 4);
  }

  addToDiagonal(value: f32): void {
    for (let row = 0; row < this.rows; row++) store<f32>(this.row(row) + row * 4, this.at(row, row) + value);
  }

  trace(): f32 {
    let sum: f32 = 0;
    for (let row = 0; row < this.rows; row++) sum += this.at(row, row);
    return sum;
  }

  setToTransposed(other: Matrix): void {
    for (let row = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++)
        store<f32>(this.row(row) + column * 4, other.at(column, row));
    }
  }

  setToProduct(left: Matrix, right: Matrix): void {
    for (let row = 0; row < this.rows; row++) {
      let end = FEED;
      for (let inner = 0; inner < right.rows; inner++) {
        const value = left.at(row, inner);
        // What is smaller would lead to the denormal numbers, which are slow.
        if (abs(value) > 1e-12) end = feedRow(end, right.row(inner), value);
      }
      addRows(this.row(row), ZEROS, i32(this.rowBytes / 4), FEED, end);
    }
  }

  /** Makes the rows of unit length and at right angles, by Gram and Schmidt's method. */
  setToOrthonormal(other: Matrix): void {
    const width = i32(this.rowBytes / 4);
    memory.fill(this.start, 0, this.bytes);
    for (let row = 0; row < this.rows; row++) {
      const rest = other.row(row);
      for (let done = 0; done < row; done++)
        addScaled(rest, this.row(done), -dot(rest, this.row(done), width), width);
      addScaled(this.row(row), rest, 1 / sqrt(dot(rest, rest, width)), width);
    }
  }
}
