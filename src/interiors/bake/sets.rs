//! Disjoint sets, which find the connected pieces of a mesh.

/// Union-find. Each set is named by its least member.
pub struct Sets(Vec<u32>);

impl Sets {
    /// Each of so many items in a set of its own.
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    pub fn groups(mut self) -> impl Iterator<Item = Vec<u32>> {
        let mut groups = vec![Vec::new(); self.0.len()];
        for member in 0..self.0.len() as u32 {
            groups[self.root(member) as usize].push(member);
        }
        groups.into_iter().filter(|group| !group.is_empty())
    }
}
