//! Canonical labelling by individualising and refining, as in McKay's nauty.

use std::iter::successors;

/// The vertices of a graph in ordered classes that do not depend on the vertices' names.
pub(crate) trait Partition: Copy {
    /// The graph with its vertices renamed by their order.
    type Form: Ord;

    /// As a mask, the first class whose inner order may change the form. Of two vertices that can
    /// be exchanged one may be left out. 0 when the form is settled.
    fn choices(&self) -> u32;

    /// Puts one of the choices at the front of its class, alone, and refines the rest.
    /// Classes may split, but must keep their order.
    fn single_out(&self, vertex: usize) -> Self;

    fn form(&self) -> Self::Form;

    /// Settles the order by always taking the first choice. That is canonical whenever the
    /// choices are symmetric, which they nearly always are.
    #[inline]
    fn settle_quickly(mut self) -> Self {
        while let Some(vertex) = ones(self.choices()).next() {
            self = self.single_out(vertex);
        }
        self
    }

    /// The least form over all ways to settle the order, and a way that gives it.
    fn settle_canonically(self) -> (Self::Form, Self) {
        let mut choices = ones(self.choices());
        let Some(first) = choices.next() else { return (self.form(), self) };
        let mut best = self.single_out(first).settle_canonically();
        for branch in choices.map(|vertex| self.single_out(vertex)) {
            // An equal form shows an automorphism that maps this branch onto an earlier one.
            if branch.settle_quickly().form() != best.0 {
                let found = branch.settle_canonically();
                if found.0 < best.0 {
                    best = found;
                }
            }
        }
        best
    }
}

/// The set bits of a mask, lowest first.
#[inline]
pub(crate) fn ones(mask: impl Into<u32>) -> impl Iterator<Item = usize> {
    successors(Some(mask.into()), |&rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}
