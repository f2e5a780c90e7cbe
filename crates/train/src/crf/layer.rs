//! A dense layer of the network, in real numbers: products for learning, and conversion to and from eight bits.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::vectors::add_scaled;
use shoshi::lattice::kernel::{load, store};
use shoshi::parser::crf::dense::{Block, HEADROOM, ONE, OUTPUTS, RUN, ZERO};

/// Rows of numbers that lie `stride` apart.
#[derive(Clone, Copy)]
pub struct Strided<'a>(pub &'a [f32], pub usize);

/// Where a layer lies among the parameters: a row of weights for each input, then a row of biases.
#[derive(Clone, Copy)]
pub struct Layer {
    pub start: usize,
    pub inputs: usize,
    pub outputs: usize,
}

impl Layer {
    /// The layer that follows this one among the parameters.
    pub const fn then(self, inputs: usize, outputs: usize) -> Self {
        Self { start: self.end(), inputs, outputs }
    }

    pub const fn biases(self) -> usize {
        self.start + self.inputs * self.outputs
    }

    pub const fn end(self) -> usize {
        self.biases() + self.outputs
    }

    /// Sets each row of `outputs` from the same row of `inputs`.
    #[inline(always)]
    pub fn forward<S: Simd>(self, simd: S, parameters: &[f32], inputs: Strided<'_>, outputs: &mut [f32]) {
        for row in 0..outputs.len() / self.outputs {
            outputs[row * self.outputs..][..self.outputs].copy_from_slice(&parameters[self.biases()..self.end()]);
        }
        let product = Product {
            left: inputs.0,
            row_step: inputs.1,
            term_step: 1,
            right: &parameters[self.start..self.biases()],
            width: self.outputs,
        };
        product.add_to(simd, outputs.len() / self.outputs, outputs, self.outputs);
    }

    /// Adds the gradient of the inputs to rows that lie `stride` apart, given that of the outputs.
    #[inline(always)]
    pub fn backward<S: Simd>(
        self,
        simd: S,
        transposed: &[f32],
        of_outputs: &[f32],
        of_inputs: &mut [f32],
        stride: usize,
    ) {
        let product = Product {
            left: of_outputs,
            row_step: self.outputs,
            term_step: 1,
            right: &transposed[self.start..self.biases()],
            width: self.inputs,
        };
        product.add_to(simd, of_outputs.len() / self.outputs, of_inputs, stride);
    }

    /// Adds to the gradient of the layer's own parameters, given that of its outputs.
    #[inline(always)]
    pub fn accumulate<S: Simd>(self, simd: S, inputs: Strided<'_>, of_outputs: &[f32], gradient: &mut [f32]) {
        let product =
            Product { left: inputs.0, row_step: 1, term_step: inputs.1, right: of_outputs, width: self.outputs };
        product.add_to(simd, self.inputs, &mut gradient[self.start..], self.outputs);
        for row in 0..of_outputs.len() / self.outputs {
            add_scaled(simd, &mut gradient[self.biases()..], &of_outputs[row * self.outputs..][..self.outputs], 1.0);
        }
    }

    /// Copies the weights into `transposed`, with a row for each output.
    pub fn transpose(self, parameters: &[f32], transposed: &mut [f32]) {
        // In tiles, whose rows stay in the cache while their columns are read.
        const TILE: usize = 16;
        for (input, output) in (0..self.inputs / TILE)
            .flat_map(|input| (0..self.outputs / TILE).map(move |output| (input * TILE, output * TILE)))
        {
            let mut tile = [[0.0; TILE]; TILE];
            for row in 0..TILE {
                let weights = &parameters[self.start + (input + row) * self.outputs + output..][..TILE];
                for column in 0..TILE {
                    tile[column][row] = weights[column];
                }
            }
            for row in 0..TILE {
                transposed[self.start + (output + row) * self.inputs + input..][..TILE].copy_from_slice(&tile[row]);
            }
        }
    }

    /// Stores the layer in eight bits, with a scale for each output.
    pub fn quantise<const GROUPS: usize>(self, parameters: &[f32], blocks: &mut [Block<GROUPS>]) {
        for output in 0..self.outputs {
            let (block, lane) = (&mut blocks[output / OUTPUTS], output % OUTPUTS);
            let weight = |input: usize| parameters[self.start + input * self.outputs + output];
            let largest = (0..self.inputs).map(|input| weight(input).abs()).fold(1e-6, f32::max);
            let pull = |first: usize, sign: f32| -> f32 {
                (0..2 * RUN).map(|at| (sign * weight(first + at / 2 * 4 + at % 2)).max(0.0)).sum()
            };
            let halves = (0..self.inputs).step_by(4 * RUN).flat_map(|first| [first, first + 2]);
            let strongest = halves.map(|first| pull(first, 1.0).max(pull(first, -1.0))).fold(0.0, f32::max);
            // Rounding may add a half to each weight of a sum.
            let step = (largest / 127.0).max(strongest / (f32::from(HEADROOM) - RUN as f32 - 0.5));
            let mut sum = 0.0;
            for input in 0..self.inputs {
                let stored = (weight(input) / step).round();
                block.weights[input / 4][4 * lane + input % 4] = stored as i8;
                sum += stored;
            }
            block.scale[lane].set(step / ONE);
            block.bias[lane].set(parameters[self.biases() + output] - sum * ZERO * step / ONE);
        }
    }

    /// Reads a stored layer back.
    pub fn restore<const GROUPS: usize>(self, blocks: &[Block<GROUPS>], parameters: &mut [f32]) {
        for output in 0..self.outputs {
            let (block, lane) = (&blocks[output / OUTPUTS], output % OUTPUTS);
            let mut bias = block.bias[lane].get();
            for input in 0..self.inputs {
                let weight = f32::from(block.weights[input / 4][4 * lane + input % 4]) * block.scale[lane].get();
                parameters[self.start + input * self.outputs + output] = weight * ONE;
                bias += weight * ZERO;
            }
            parameters[self.biases() + output] = bias;
        }
    }
}

/// A matrix product. These matrices are so small that a general library would spend most of its time packing them.
struct Product<'a> {
    left: &'a [f32],
    row_step: usize,
    term_step: usize,
    /// A row of `width` numbers for each term. The width is a multiple of 64 or of 96.
    right: &'a [f32],
    width: usize,
}

impl Product<'_> {
    #[inline(always)]
    fn add_to<S: Simd>(&self, simd: S, rows: usize, sums: &mut [f32], stride: usize) {
        let mut row = 0;
        while row < rows {
            let out = &mut sums[row * stride..];
            row += match (rows - row >= 4, self.width.is_multiple_of(96)) {
                (true, true) => self.add_rows::<S, 4, 6>(simd, row, out, stride),
                (true, false) => self.add_rows::<S, 4, 4>(simd, row, out, stride),
                (false, true) => self.add_rows::<S, 1, 6>(simd, row, out, stride),
                (false, false) => self.add_rows::<S, 1, 4>(simd, row, out, stride),
            };
        }
    }

    /// Adds `ROWS` rows of the product, keeping `ROWS × VECTORS` sums in registers. Returns `ROWS`.
    #[inline(always)]
    fn add_rows<S: Simd, const ROWS: usize, const VECTORS: usize>(
        &self,
        simd: S,
        first: usize,
        out: &mut [f32],
        stride: usize,
    ) -> usize {
        let terms = self.right.len() / self.width;
        for block in 0..self.width / (16 * VECTORS) {
            let mut sums = [[f32x16::splat(simd, 0.0); VECTORS]; ROWS];
            for term in 0..terms {
                let right = &self.right[term * self.width + block * 16 * VECTORS..][..16 * VECTORS];
                for row in 0..ROWS {
                    let left = self.left[(first + row) * self.row_step + term * self.term_step];
                    for at in 0..VECTORS {
                        sums[row][at] = load(simd, right, at).mul_add(left, sums[row][at]);
                    }
                }
            }
            for row in 0..ROWS {
                let out = &mut out[row * stride + block * 16 * VECTORS..][..16 * VECTORS];
                for at in 0..VECTORS {
                    store(sums[row][at] + load(simd, out, at), out, at);
                }
            }
        }
        ROWS
    }
}
