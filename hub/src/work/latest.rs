//! A value that is worked out again in the background whenever what it depends on changes.

use super::{Failure, Task, TaskStatus, Workers};

/// The last good value stays until the next one is ready, and only one task runs at a time.
pub struct Latest<Key, T> {
    /// What the value or the error is for. While a task runs, what that is for.
    key: Option<Key>,
    task: Option<Task<T>>,
    value: Option<T>,
    error: Option<String>,
}

impl<Key, T> Default for Latest<Key, T> {
    fn default() -> Self {
        Self { key: None, task: None, value: None, error: None }
    }
}

impl<Key: PartialEq, T> Latest<Key, T> {
    /// Call it on each frame. Returns whether a new value has come.
    pub fn want(&mut self, key: Key, start: impl FnOnce(&Key) -> Task<T>) -> bool {
        if self.key.as_ref() != Some(&key) {
            self.key = None;
            self.task.iter().for_each(|task| task.status.progress.cancel());
        }
        let result = self.task.as_ref().and_then(Task::poll);
        let has_come = matches!(result, Some(Ok(_)));
        self.task.take_if(|_| result.is_some());
        match result {
            Some(Ok(value)) => (self.value, self.error) = (Some(value), None),
            Some(Err(error)) if self.key.is_some() => self.error = Some(error),
            _ => {}
        }
        if self.key.is_none() && self.task.is_none() {
            (self.task, self.key) = (Some(start(&key)), Some(key));
        }
        has_come
    }

    /// The same, for work that needs only a copy of the key.
    pub fn compute(
        &mut self,
        key: Key,
        workers: &Workers,
        work: impl FnOnce(Key, &TaskStatus) -> Result<T, Failure> + Send + 'static,
    ) -> bool
    where
        Key: Clone + Send + 'static,
        T: Send + 'static,
    {
        self.want(key, |key| {
            let key = key.clone();
            workers.start(move |status| work(key, status))
        })
    }

    pub fn value(&self) -> Option<&T> {
        self.value.as_ref()
    }

    /// The value, unless a later task has failed.
    pub fn valid(&self) -> Option<&T> {
        self.value().filter(|_| self.error.is_none())
    }

    /// The value, unless it is for an earlier key.
    pub fn fresh(&self) -> Option<&T> {
        self.value().filter(|_| self.task.is_none() && self.error.is_none())
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub fn running(&self) -> Option<&TaskStatus> {
        self.task.as_ref().map(|task| &*task.status)
    }

    pub fn try_again(&mut self) {
        (self.key, self.error) = (None, None);
    }
}
