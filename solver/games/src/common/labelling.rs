//! Canonical labelling by individualising and refining, as in McKay's nauty.

/// The vertices of a graph in ordered classes that do not depend on the vertices' names.
pub(crate) trait Partition: Sized {
    /// The graph with its vertices renamed by their order.
    type Form: Ord;
    type Choices: Iterator<Item = usize>;

    /// The first class whose inner order may change the form. Of two vertices that can be
    /// exchanged one may be left out. It is empty when the form is settled.
    fn choices(&self) -> Self::Choices;

    /// Puts one of the choices at the front of its class, alone, and refines the rest.
    /// Classes may split, but must keep their order.
    fn single_out(&self, vertex: usize) -> Self;

    fn form(&self) -> Self::Form;

    /// The form that comes of always taking the first choice. That is canonical whenever the
    /// choices are symmetric, which they nearly always are.
    #[inline(always)]
    fn quick_form(&self) -> Self::Form {
        // Most orders are settled already, and a copy of one that was just written would stall.
        let (mut partition, mut refined) = (self, None);
        while let Some(vertex) = partition.choices().next() {
            let next = partition.single_out(vertex);
            partition = refined.insert(next);
        }
        partition.form()
    }

    /// The least form over all ways to settle the order, and a way that gives it.
    fn settle_canonically(self) -> (Self::Form, Self) {
        let mut choices = self.choices();
        let Some(first) = choices.next() else { return (self.form(), self) };
        let mut best = self.single_out(first).settle_canonically();
        for branch in choices.map(|vertex| self.single_out(vertex)) {
            // An equal form shows an automorphism that maps this branch onto an earlier one.
            if branch.quick_form() != best.0 {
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
pub(crate) struct Ones(u32);

#[inline]
pub(crate) fn ones(mask: impl Into<u32>) -> Ones {
    Ones(mask.into())
}

impl Iterator for Ones {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}
