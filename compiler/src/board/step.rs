//! Taking a step: over the lattice and its seams, or along links.

use betza_runtime::Cell;

use super::{Board, Frame, Glue, Pose, Seam, Topology, Vector, Wrap, slot};

impl Board {
    /// Where a step leads, given in the walk's own frame. Only a graph can give two answers.
    pub fn step(&self, from: Pose, step: Vector, wrap: Wrap) -> impl Iterator<Item = Pose> + use<> {
        let step = from.frame.apply(step);
        let (first, second) = match &self.topology {
            Topology::Lattice(glue) => (self.lattice_step(from, step, *glue, wrap), None),
            Topology::Graph(neighbours) => self.graph_step(from, step, neighbours),
        };
        first.into_iter().chain(second.filter(|&pose| Some(pose) != first))
    }

    fn lattice_step(&self, from: Pose, step: Vector, glue: Glue, wrap: Wrap) -> Option<Pose> {
        let (low, high) = self.bounds;
        let size = high - low;
        let place = self.place(from.cell) + step;
        if let Some(slot) = slot(place, self.bounds) {
            return Some(Pose { cell: self.by_place[slot]?, ..from });
        }
        let mut place = place - low;
        // Brings one coordinate back into the box, and tells whether that turned the other over.
        let fold = |at: &mut i32, last: i32, seam: Seam, wrapped: bool| {
            let rounds = at.div_euclid(last + 1);
            if seam != Seam::Open || wrapped {
                *at -= rounds * (last + 1);
            }
            seam == Seam::Flipped && rounds % 2 != 0
        };
        let flip_y = fold(&mut place.x, size.x, glue.files, wrap.files);
        let flip_x = fold(&mut place.y, size.y, glue.ranks, wrap.ranks);
        let mut frame = from.frame;
        if flip_x || flip_y {
            let sign = |flipped| if flipped { -1 } else { 1 };
            place.x = if flip_x { size.x - place.x } else { place.x };
            place.y = if flip_y { size.y - place.y } else { place.y };
            let up = Vector { x: 0, y: 0, z: 1 };
            frame = frame.then(Frame::from_images([
                Vector::new(sign(flip_x), 0),
                Vector::new(0, sign(flip_y)),
                up,
            ]));
        }
        Some(Pose { cell: self.cell_at(place + low)?, frame })
    }

    fn graph_step(
        &self,
        from: Pose,
        step: Vector,
        neighbours: &[Vec<Option<(Cell, usize)>>],
    ) -> (Option<Pose>, Option<Pose>) {
        let edges = self.lattice.edges();
        let count = edges.len();
        let cross = |a: Vector, b: Vector| a.y * b.x - a.x * b.y;
        let parts = (0..count).find_map(|edge| {
            let next = (edge + 1) % count;
            let (along, aside) = (cross(step, edges[next]), cross(edges[edge], step));
            (along >= 0 && aside >= 0 && step.z == 0).then_some([(edge, along), (next, aside)])
        });
        let walk = |parts: [(usize, i32); 2]| {
            let (mut cell, mut turns) = (from.cell, 0);
            for (edge, steps) in parts {
                for _ in 0..steps {
                    let leaving = (edge + turns) % count;
                    let (neighbour, entered) = neighbours[cell.index()][leaving]?;
                    turns = (turns + entered + count / 2 + count - leaving) % count;
                    cell = neighbour;
                }
            }
            Some(Pose { cell, frame: from.frame.then(self.lattice.rotation(turns)) })
        };
        parts.map_or((None, None), |[first, second]| (walk([first, second]), walk([second, first])))
    }
}
