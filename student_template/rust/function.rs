// Remove this line once every function is written.
#![allow(unused_variables)]

{{imports}}

#[derive(Default)]
pub struct Solution;

impl {{owner}} for Solution {
{{methods}}
}
