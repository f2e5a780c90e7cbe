//! The XML of the National Diet Library's NDLOCR: a `PAGE` holds `LINE`s, each with its `STRING`, box and `ORDER`.

use quick_xml::events::BytesStart;

use super::blocks::Blocks;
use super::xml::{Dialect, attribute, numbers};
use crate::Result;
use crate::read::{PageSink, Rect};

#[derive(Default)]
pub struct Ndl(Blocks);

impl Dialect for Ndl {
    fn start(&mut self, element: &BytesStart<'_>, _: usize, sink: &mut dyn PageSink) -> Result<()> {
        if element.local_name().into_inner() == "LINE" {
            let order = attribute(element, "ORDER")?;
            self.0.ranks.extend(order.parse().map(|rank| (order.clone(), rank)));
            self.0.start_block(order, String::new());
            let rect = numbers(element, ["X", "Y", "WIDTH", "HEIGHT"])?;
            let rect = rect.map(|[left, top, width, height]| Rect::sized(left, top, width, height));
            self.0.word(&attribute(element, "STRING")?, rect);
            self.0.end_line(sink);
        }
        Ok(())
    }

    fn end(&mut self, name: &str, _: usize, sink: &mut dyn PageSink) {
        if name == "PAGE" {
            self.0.end_page(sink);
        }
    }

    fn finish(&mut self, sink: &mut dyn PageSink) {
        self.0.pass_on(sink);
    }
}
