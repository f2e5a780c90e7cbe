//! What the two published methods share.

use alloc::vec::Vec;

use super::method::{Input, Method};
use crate::store::Container;
use crate::{Error, Result, Span};

pub struct Weights(Method);

impl Weights {
    pub fn open(method: Method, _: &Container) -> Result<Self> {
        Ok(Self(method))
    }

    pub fn method(&self) -> Method {
        self.0
    }
}

pub struct Decoder;

impl Decoder {
    pub fn new(_: &Weights, _: usize, _: bool) -> Result<Self> {
        Err(Error::Invalid("this method is not written yet".into()))
    }

    pub fn decode(&mut self, _: &Weights, input: &Input<'_>, spans: &mut Vec<Span>) {
        spans.truncate(input.text.len());
    }

    pub fn weigh(&mut self, _: &Weights, _: &mut [Span]) -> Option<f32> {
        None
    }
}
