//! The tasks that a user asked for, and would look for in a list.

use std::sync::Arc;

use super::{CommandLine, Task, TaskStatus};

/// Past this many, the oldest that have ended are forgotten.
const REMEMBERED: usize = 100;

pub struct Job {
    pub title: String,
    /// It does the same from a terminal.
    pub command: CommandLine,
    pub status: Arc<TaskStatus>,
    /// That of a job which no tab waits for. Its end is announced.
    own_task: Option<Task<()>>,
    /// It is for a project that has since been closed.
    is_left_behind: bool,
}

#[derive(Default)]
pub struct Jobs {
    /// The newest is last.
    all: Vec<Job>,
    /// How many have been announced. Each may have written files.
    pub announced: u64,
}

impl Job {
    pub fn is_running(&self) -> bool {
        self.status.ending.get().is_none()
    }
}

impl Jobs {
    /// Lists a task that a tab holds, in place of the last one with its title.
    pub fn list<T>(&mut self, title: String, command: CommandLine, task: Task<T>) -> Task<T> {
        self.all.retain(|job| job.title != title);
        self.add(Job { title, command, status: task.status.clone(), own_task: None, is_left_behind: false });
        task
    }

    /// Lists a task, and keeps it until it ends.
    pub fn keep(&mut self, title: String, command: CommandLine, task: Task<()>) {
        self.add(Job {
            title,
            command,
            status: task.status.clone(),
            own_task: Some(task),
            is_left_behind: false,
        });
    }

    fn add(&mut self, job: Job) {
        self.all.push(job);
        if let Some(oldest) =
            self.all.iter().position(|job| !job.is_running()).filter(|_| self.all.len() > REMEMBERED)
        {
            self.all.remove(oldest);
        }
    }

    /// A kept job that has ended. Each is given once.
    pub fn next_to_announce(&mut self) -> Option<&Job> {
        let job = self.all.iter_mut().find(|job| job.own_task.is_some() && !job.is_running())?;
        (job.own_task, self.announced) = (None, self.announced + 1);
        Some(job)
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Job> {
        self.all.iter().rev()
    }

    pub fn running(&self) -> impl Iterator<Item = &Job> {
        self.newest_first().filter(|job| job.is_running())
    }

    /// Those that would leave files unwritten if the hub closed.
    pub fn writing(&self) -> impl Iterator<Item = &Job> {
        self.running().filter(|job| job.own_task.is_some())
    }

    /// The open project's last job with a title.
    pub fn titled(&self, title: &str) -> Option<&Job> {
        self.newest_first().find(|job| job.title == title && !job.is_left_behind)
    }

    /// Call it when another project is opened. The jobs so far go on, and stay in the list.
    pub fn leave_behind(&mut self) {
        self.all.iter_mut().for_each(|job| job.is_left_behind = true);
    }

    pub fn clear_ended(&mut self) {
        self.all.retain(|job| job.is_running() || job.own_task.is_some());
    }
}
