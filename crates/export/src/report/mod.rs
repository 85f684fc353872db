//! Pages that need no other file, no script and no GPU.

mod audit;
mod page;
mod set;

pub use audit::audit_html;
pub(crate) use page::{STYLE, image, table_html};
pub(crate) use set::set_html;
