//! All use of threads. Results keep their order, so none depends on timing.

#[cfg(feature = "threads")]
pub(crate) use rayon::join;

#[cfg(feature = "threads")]
pub(crate) fn map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    each: impl Fn(T) -> U + Send + Sync,
) -> Vec<U> {
    use rayon::prelude::*;
    // Items differ widely in cost, so any one may go to another thread.
    Vec::from_iter(items).into_par_iter().with_max_len(1).map(each).collect()
}

#[cfg(not(feature = "threads"))]
pub(crate) fn join<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> (A, B) {
    (a(), b())
}

#[cfg(not(feature = "threads"))]
pub(crate) fn map<T, U>(items: impl IntoIterator<Item = T>, each: impl Fn(T) -> U) -> Vec<U> {
    items.into_iter().map(each).collect()
}
