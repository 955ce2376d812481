//! The link to the checker's rules.

use perebor_check::games::boxes as checked;
use perebor_game::Certify;

use super::edges::Edges;
use super::game::BoxesGame;

impl Certify for BoxesGame {
    type Rules = checked::Boxes;

    #[inline]
    fn import(&self, _rules: &checked::Boxes, edges: &checked::Edges) -> Edges {
        edges.iter().map(checked::Edge::cells).collect()
    }

    fn write_symmetry(
        &self,
        rules: &checked::Boxes,
        edges: &checked::Edges,
        out: &mut Vec<u8>,
    ) -> bool {
        let edges = self.import(rules, edges);
        let (image, symmetry) = edges.canonical();
        out.extend((image != edges).then_some(symmetry as u8));
        image != edges
    }
}
