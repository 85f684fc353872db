//! The cheapest way to part a graph in two, by Edmonds and Karp's maximum flow.

use std::collections::VecDeque;

/// Nodes joined by links of some strength, and two more that stand for the sides.
pub struct FlowNetwork {
    /// For each node, its links' indices. A link's reverse has its index with the lowest bit flipped.
    links_from: Vec<Vec<usize>>,
    /// Where each link leads, and what it can still carry.
    links: Vec<(usize, f64)>,
}

impl FlowNetwork {
    pub fn new(nodes: usize) -> Self {
        Self { links_from: vec![Vec::new(); nodes + 2], links: Vec::new() }
    }

    pub fn source(&self) -> usize {
        self.links_from.len() - 2
    }

    pub fn sink(&self) -> usize {
        self.links_from.len() - 1
    }

    pub fn link(&mut self, a: usize, b: usize, capacity: f64) {
        for (from, to) in [(a, b), (b, a)] {
            self.links_from[from].push(self.links.len());
            self.links.push((to, capacity));
        }
    }

    /// The nodes that stay with the source, in order. Any that could go either way go with the sink.
    pub fn source_side(mut self) -> Vec<usize> {
        loop {
            let mut came_by = vec![None; self.links_from.len()];
            let mut queue = VecDeque::from([self.source()]);
            while let Some(node) = queue.pop_front().filter(|_| came_by[self.sink()].is_none()) {
                for &link in &self.links_from[node] {
                    let (to, room) = self.links[link];
                    if room > 0.0 && to != self.source() && came_by[to].is_none() {
                        came_by[to] = Some(link);
                        queue.push_back(to);
                    }
                }
            }
            let path: Vec<usize> =
                std::iter::successors(came_by[self.sink()], |link| came_by[self.links[link ^ 1].0]).collect();
            let Some(flow) = path.iter().map(|&link| self.links[link].1).reduce(f64::min) else {
                return (0..self.source()).filter(|&node| came_by[node].is_some()).collect();
            };
            for link in path {
                self.links[link].1 -= flow;
                self.links[link ^ 1].1 += flow;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cut_falls_on_the_weakest_links_together() {
        let mut network = FlowNetwork::new(4);
        let (source, sink) = (network.source(), network.sink());
        for (a, b, capacity) in [(source, 0, 9.0), (0, 1, 4.0), (1, 2, 1.0), (0, 2, 2.0), (2, sink, 3.5)] {
            network.link(a, b, capacity);
        }
        assert_eq!(network.source_side(), [0, 1]);
    }
}
