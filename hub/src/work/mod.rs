//! Work that the window does not wait for, and the files that it is done on.

mod command_line;
mod document;
mod history;
mod jobs;
mod latest;
mod task;
mod workspace;

pub use command_line::CommandLine;
pub use document::Document;
pub use history::History;
pub use jobs::{Job, Jobs};
pub use latest::Latest;
pub use task::{Ending, Failure, Task, TaskStatus, Workers};
pub use workspace::Workspace;
