//! A reference that is either borrowed or counted.

use std::ops::Deref;
use std::sync::Arc;

/// Lets one type serve both a caller that lends its storage or peers and one that shares them.
pub enum MaybeOwned<'a, T: ?Sized> {
    Borrowed(&'a T),
    Owned(Arc<T>),
}

impl<T: ?Sized> Clone for MaybeOwned<'_, T> {
    fn clone(&self) -> Self {
        match self {
            Self::Borrowed(borrowed) => Self::Borrowed(borrowed),
            Self::Owned(owned) => Self::Owned(Arc::clone(owned)),
        }
    }
}

impl<T: ?Sized> Deref for MaybeOwned<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Self::Borrowed(borrowed) => borrowed,
            Self::Owned(owned) => owned,
        }
    }
}
