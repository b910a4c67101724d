//! The cheapest sets that together hold every element, by branch and bound.

use betza_dsl::Order;
use rustc_hash::FxHashMap;

/// How many sets the search of one part may weigh. After that it only finishes its present choice.
const BUDGET: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    /// Some of the numbers below `len`.
    pub fn of(members: impl Iterator<Item = usize>, len: usize) -> Bits {
        let mut words = vec![0; len.div_ceil(64)];
        members.for_each(|member| words[member / 64] |= 1 << (member % 64));
        Bits(words)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
        })
    }

    fn has(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    fn add(&mut self, other: &Bits) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    fn remove(&mut self, other: &Bits) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= !other);
    }

    fn shared(&self, other: &Bits) -> u64 {
        self.0.iter().zip(&other.0).map(|(own, other)| u64::from((own & other).count_ones())).sum()
    }

    fn is_within(&self, other: &Bits) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own & !other == 0)
    }
}

/// The indexes of the chosen sets, which come with their costs; or an element that none holds.
pub(super) fn cheapest(sets: &[(&Bits, u64)], elements: usize) -> Result<Vec<usize>, usize> {
    let none = Bits::of(std::iter::empty(), elements);
    let mut order = Vec::from_iter(0..sets.len());
    order.order_by_key(|&set| sets[set].1);
    let (mut holders, mut near) =
        (vec![Vec::<usize>::new(); elements], vec![none.clone(); elements]);
    for set in order {
        let own = sets[set].0;
        let rivals = own.members().next().map_or(&[][..], |first| &holders[first]);
        if !rivals.iter().any(|&cheaper| own.is_within(sets[cheaper].0)) {
            for element in own.members() {
                holders[element].push(set);
                near[element].add(own);
            }
        }
    }
    if let Some(lost) = holders.iter().position(Vec::is_empty) {
        return Err(lost);
    }
    let mut scarcest = Vec::from_iter(0..elements);
    scarcest.order_by_key(|&element| holders[element].len());
    let (mut chosen, mut done) = (Vec::new(), none);
    // Elements that share no set, even through others, are searched apart.
    for first in 0..elements {
        if done.has(first) {
            continue;
        }
        let (mut part, mut before) = (near[first].clone(), None);
        while before.as_ref() != Some(&part) {
            before.insert(part.clone()).members().for_each(|it| part.add(&near[it]));
        }
        done.add(&part);
        let scarcest = Vec::from_iter(scarcest.iter().copied().filter(|&it| part.has(it)));
        let (seen, best) = (FxHashMap::default(), (u64::MAX, Vec::new()));
        let mut search =
            Search { sets, holders: &holders, near: &near, scarcest, seen, best, work: 0 };
        search.extend(&mut Vec::new(), part, 0);
        chosen.extend(search.best.1);
    }
    // A search that was cut short may have taken a set that later ones make needless.
    for index in (0..chosen.len()).rev() {
        let set = chosen.remove(index);
        let mut own = sets[set].0.clone();
        chosen.iter().for_each(|&other| own.remove(sets[other].0));
        chosen.extend((!own.is_empty()).then_some(set));
    }
    Ok(chosen)
}

struct Search<'a> {
    sets: &'a [(&'a Bits, u64)],
    /// The sets that hold each element, the cheapest first.
    holders: &'a [Vec<usize>],
    /// The elements that share a set with each.
    near: &'a [Bits],
    /// The elements, from the one that the fewest sets hold.
    scarcest: Vec<usize>,
    /// The least cost at which each rest has been left.
    seen: FxHashMap<Bits, u64>,
    best: (u64, Vec<usize>),
    work: usize,
}

impl Search<'_> {
    fn extend(&mut self, chosen: &mut Vec<usize>, left: Bits, cost: u64) {
        if cost + self.least_cost(&left) >= self.best.0 {
            return;
        }
        let Some(&element) = self.scarcest.iter().find(|&&it| left.has(it)) else {
            self.best = (cost, chosen.clone());
            return;
        };
        let seen = self.seen.entry(left.clone()).or_insert(u64::MAX);
        if cost >= *seen {
            return;
        }
        *seen = cost;
        let price = |&set: &usize| (self.sets[set].1 / self.sets[set].0.shared(&left), set);
        let mut options = Vec::from_iter(self.holders[element].iter().map(price));
        options.order();
        for (_, set) in options {
            let mut rest = left.clone();
            rest.remove(self.sets[set].0);
            chosen.push(set);
            self.extend(chosen, rest, cost + self.sets[set].1);
            chosen.pop();
            self.work += 1;
            if self.work > BUDGET {
                return;
            }
        }
    }

    /// Elements that share no set need one each.
    fn least_cost(&self, left: &Bits) -> u64 {
        let (mut apart, mut cost) = (left.clone(), 0);
        for &element in &self.scarcest {
            if apart.has(element) {
                cost += self.sets[self.holders[element][0]].1;
                apart.remove(&self.near[element]);
            }
        }
        cost
    }
}
