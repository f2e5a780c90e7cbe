//! The shapes that a phrase can have.
//!
//! A sequence is a phrase if it is whole, and if each unit is there because the ones beside it call for it. The shapes
//! say which units must hold together, and the corpus says whether they do. Only function words are named here.
//! A "link" is the word that opens a complement: a preposition, `to`, `that` or `how`.

use super::evidence::Evidence;
use crate::corpus::Role::*;

/// What stands before a verb, which decides how little may follow it.
#[derive(Clone, Copy, PartialEq)]
enum Lead {
    /// Nothing, or a pronoun: the verb needs a complement of its own to be more than grammar.
    Plain,
    /// Enough to be worth looking up already, as in `In this paper, we` and `Table <digit>`.
    Telling,
}

impl Evidence<'_> {
    pub fn is_phrase(&self) -> bool {
        self.has_shape() && !self.has_false_slot && !self.is_stranded()
    }

    /// Whether the last preposition has no object, as in `can be accounted for`.
    fn is_stranded(&self) -> bool {
        let last = self.len() - 1;
        self.roles(last) == [Preposition]
            && self.text(last) != "as"
            && self.after.share(&[Noun, Pronoun, Gerund, Wh]) < 0.55
    }

    fn has_shape(&self) -> bool {
        let end = self.len();
        self.predicate(0, Lead::Plain)
            || self.clause(0, Lead::Plain)
            || self.opener_and_clause()
            || self.adverbial(0, end) && self.ends_freely()
            || self.is_opener()
            || self.compound_preposition(0) && end == 3
            || self.comment()
            || self.noun_frame()
            || self.modifier_frame()
    }

    /// Whether the last noun is complete, unlike the one in `in the case`.
    pub fn ends_freely(&self) -> bool {
        self.after.dominant < 0.4 && self.after.closed() >= 0.15
    }

    /// Whether the word at `link` belongs to the verb, adjective or noun at `head`.
    fn governs(&self, head: usize, link: usize) -> bool {
        let (head_role, after_slot) = (self.roles(head)[0], self.roles(link - 1)[0] == Slot);
        // Words that can follow anything must follow this head more often.
        let least = match (self.roles(link)[0], self.text(link)) {
            (Subordinator | Wh | Preposition, "that") if head_role == Noun => 0.3,
            (Subordinator, "that") if !after_slot => 0.08,
            (Subordinator, "whether") | (Wh, "how" | "why") if !after_slot => 0.04,
            (Subordinator, "if") if !after_slot && matches!(head_role, Active | Infinitive) => 0.1,
            (Wh, "where" | "when") if !after_slot => 0.25,
            (To, _) if after_slot || head_role == Noun => 0.25,
            (To, _) => 0.15,
            (Gerund | Preposition, "using") if head_role == Passive || after_slot => 0.1,
            (Preposition, "of") if !after_slot => 0.3,
            (Preposition, "by") => {
                if after_slot {
                    0.25
                } else {
                    0.45
                }
            }
            (Preposition, "in") if after_slot => 0.55,
            (Preposition, "in") if head_role == Passive => 0.33,
            (Preposition, "in") => 0.4,
            (Preposition, "for" | "at" | "on" | "than") if after_slot => 0.35,
            (Preposition, "for" | "at" | "on" | "than") => 0.17,
            (
                Preposition,
                "to" | "with" | "from" | "as" | "into" | "onto" | "between" | "against" | "about" | "upon",
            ) => {
                if after_slot || head_role == Noun {
                    0.2
                } else {
                    0.09
                }
            }
            (Preposition, "over" | "among" | "towards" | "toward" | "through" | "behind" | "within" | "like") => 0.25,
            _ => return false,
        };
        self.leads(head, link) >= least
    }

    /// A governed link, with what follows it to the end of the sequence.
    fn complement(&self, head: usize, link: usize) -> bool {
        let next = link + 1;
        match self.roles(link) {
            [] => false,
            [_, Active] if self.text(link) == "as" => self.needs(link, next) > 0.3 && self.after.dominant < 0.4,
            [Preposition, Noun] if self.is_label(next) => {
                self.leads(head, next) >= 0.06 || self.leads(head, next) >= 0.03 && self.governs(head, link)
            }
            // were incubated at <digit>°C for <digit> min
            [Preposition, Noun] | [Preposition, Noun, Preposition, Noun] if self.is_quantity(next) => {
                self.roles(head)[0] == Passive && self.is_quantity(self.len() - 1) && self.leads(head, next) >= 0.06
            }
            // is taken into account, is defined in terms of
            [Preposition, Noun] if self.attraction(head, link) >= 0.3 => {
                self.is_general(next) && self.after.dominant < 0.4
            }
            [Preposition, Noun, _] if self.compound_preposition(link) && self.leads(head, next) >= 0.1 => true,
            _ if !self.governs(head, link) => false,
            [_] => true,
            // due to the lack of
            [Preposition, Noun, _] => {
                self.is_general(next) && self.attraction(head, link) >= 0.04 && self.noun_link(next)
            }
            // ranges from <NP> to
            [Preposition, Slot, Preposition | Conjunction] => {
                self.text(next + 1) != "of" && self.leads(head, next + 1) >= 0.4
            }
            [Wh, To] | [Preposition, Subordinator] => self.leads(head, next) >= 0.1,
            [To, Copula] => self.leads(head, next) >= 0.15,
            // remains to be determined
            [To, Passive] => self.leads(head, next) >= 0.06 && self.after.closed() >= 0.4,
            // is important to note that
            [To, Infinitive, ..] => self.attraction(head, link) >= 0.15 && self.predicate(next, Lead::Telling),
            _ => false,
        }
    }

    /// Whether the noun's link is its own.
    fn noun_link(&self, noun: usize) -> bool {
        self.governs(noun, noun + 1)
    }

    /// A verb, and all that follows it.
    fn predicate(&self, verb: usize, lead: Lead) -> bool {
        let (next, after) = (verb + 1, verb + 2);
        match self.roles(verb) {
            // significantly outperforms
            [Adverb, Active] if lead == Lead::Plain => {
                self.text(verb).ends_with("ly") && self.attraction(verb, verb) >= 0.08
            }
            [Adverb, Active, ..] => (verb > 0 || self.attraction(verb, verb) >= 0.08) && self.predicate(next, lead),
            [first, ..] if !first.is_verb() => false,
            // A modal that was parted from its verb.
            _ if matches!(
                self.text(verb),
                "can" | "could" | "may" | "might" | "will" | "would" | "should" | "must"
            ) =>
            {
                false
            }
            [Active | Infinitive] => lead == Lead::Telling && self.after.nominal() >= 0.5 && !self.is_light(verb),
            // is poorly understood, is not known
            [Passive] => {
                let is_qualified = self
                    .text(verb)
                    .split(' ')
                    .any(|word| word.ends_with("ly") || matches!(word, "not" | "well" | "cannot"));
                verb == 0 && is_qualified && self.after.closed() >= 0.5
            }
            // remains unclear
            [Active, Adjective] => self.attraction(verb, verb) >= 0.1 && self.after.closed() >= 0.5,
            [_, Particle] => true,
            // rule out the possibility that
            [_, Particle, Noun, _] => self.is_general(after) && self.leads(verb, after) >= 0.1 && self.noun_link(after),
            // is also possible to
            [Copula, Adverb, Adjective, _, ..] => self.complement(after, after + 1),
            [_, Particle | Adverb, ..] if self.leads(verb, next) >= 0.2 && self.complement(verb, after) => true,
            // is consistent with, is mainly due to, performs better than
            [Copula | Active, Adjective | Adverb, _, ..] if self.complement(next, after) => {
                self.roles(verb)[0] == Copula || self.attraction(verb, verb) >= 0.05
            }
            // is statistically significant
            [Copula, Adjective] => {
                let is_qualified = self.text(verb).ends_with("not") || self.text(next).contains("ly ");
                is_qualified && self.after.closed() >= 0.35
            }
            // is an example of, there is no need to
            [Copula, Noun, _] => self.is_general(next) && self.noun_link(next) && self.needs(verb, after) >= 0.3,
            // our goal is to, this is because
            [Copula, To | Subordinator | Wh] => {
                verb > 0 && self.leads(0, next) >= if verb == 1 && self.text(0) == "this" { 0.02 } else { 0.2 }
            }
            [Copula, ..] => false,
            // `performs well`. Two words that hardly occur apart are one word, split by mistake.
            [_, Adverb] => (0.12..0.6).contains(&self.attraction(verb, verb)) && self.after.dominant < 0.4,
            // plays an important role in
            [Active | Infinitive | Gerund, Noun, ..] => self.object(verb, lead),
            // makes it possible to, allows us to
            [_, Pronoun, Adjective, To] => self.leads(verb, after) >= 0.05,
            [_, Pronoun, ..] => self.text(next) == "us" && self.complement(verb, after),
            // let <NP> denote
            [Active, Slot, Active | Copula] => {
                verb == 0 && self.before.closed() >= 0.6 && self.leads(verb, after) >= 0.05
            }
            [Active | Infinitive | Gerund, Slot, ..] => {
                (!self.is_light(verb) || self.len() > after + 1) && self.complement(verb, after)
            }
            _ => self.complement(verb, next),
        }
    }

    fn is_light(&self, verb: usize) -> bool {
        matches!(self.text(verb).rsplit(' ').next(), Some("have" | "has" | "had" | "do" | "does" | "did"))
    }

    /// A verb with an object that it is known for.
    fn object(&self, verb: usize, lead: Lead) -> bool {
        let noun = verb + 1;
        let attraction = self.attraction(verb, verb);
        // Words on both sides vouch for a looser pair: `we present the results of`.
        let is_framed = verb > 0 && self.len() > noun + 1 && !self.is_light(verb);
        let least = if !self.is_general(noun) {
            0.3
        } else if is_framed {
            0.02
        } else {
            0.045
        };
        let belongs = attraction >= least;
        match self.roles(noun) {
            [Noun] => belongs && self.after.dominant < 0.5 && (lead == Lead::Telling || attraction >= 0.07),
            // A light verb attracts nothing, but `no effect on` needs it.
            [Noun, _] => {
                self.noun_link(noun) && (belongs || self.is_general(noun) && self.needs(verb, noun + 1) >= 0.4)
            }
            _ => false,
        }
    }

    /// A subject and its predicate.
    fn clause(&self, subject: usize, lead: Lead) -> bool {
        let next = subject + 1;
        let opens_clause = matches!(self.roles(0).last(), Some(To | Subordinator | Wh));
        let is_finite = |at: usize| matches!(self.roles(at), [Active | Passive | Copula, ..] | [Adverb, Active, ..]);
        match self.roles(subject) {
            [Pronoun, ..] if is_finite(next) => match self.text(subject) {
                "we" | "I" => self.predicate(next, lead),
                "this" | "there" => self.predicate(next, Lead::Plain),
                // Only the `it` that stands for nothing.
                "it" | "one" => {
                    opens_clause && self.needs(subject, self.len() - 1) >= 0.25 && self.predicate(next, Lead::Plain)
                }
                _ => false,
            },
            // A noun that mostly follows a preposition is not the subject.
            [Noun, ..] if subject == 0 && self.before.share(&[Preposition]) >= 0.4 => false,
            [Noun, ..] if is_finite(next) && (self.is_label(subject) || self.is_own_work(subject)) => {
                self.predicate(next, Lead::Telling)
            }
            // the results suggest that
            [Noun, ..] if is_finite(next) => {
                let is_reported = opens_clause || self.is_label(self.len() - 1) || self.text(self.len() - 2) == "as";
                // little is known about
                let is_fixed = self.needs(subject, self.len() - 1) >= 0.4
                    && !self.text(subject).contains(' ')
                    && !self.text(subject).ends_with('s');
                self.is_general(subject) && (is_reported || is_fixed) && self.predicate(next, Lead::Plain)
            }
            // the aim of this paper is to
            [Noun, Preposition, Noun | Slot, ..] if self.is_general(subject) && is_finite(next + 2) => {
                let is_whole = self.is_own_work(next + 1) || self.leads(subject, next + 2) >= 0.3;
                is_whole && self.is_general(next + 1) && self.predicate(next + 2, Lead::Plain)
            }
            // where <NP> is the number of
            [Wh, Slot, Copula | Active, Noun, Preposition] => {
                self.text(subject) == "where" && self.is_general(next + 2)
            }
            _ => false,
        }
    }

    /// `In this paper, we propose`, `Here we show that`, `To test this, we used`.
    fn opener_and_clause(&self) -> bool {
        let follows = |end: usize, lead| self.clause(end + usize::from(self.roles(end).first() == Some(&Comma)), lead);
        self.before.closed() >= 0.5
            && match self.roles(0) {
                [Adverb, ..] => follows(1, Lead::Plain),
                [Preposition, Noun, ..] if self.is_own_work(1) || self.is_label(1) => follows(2, Lead::Telling),
                [Preposition, ..] => {
                    (2..=4).any(|end| end < self.len() && self.adverbial(0, end) && follows(end, Lead::Plain))
                }
                [Participle, Adverb, Comma, ..] => follows(2, Lead::Plain),
                [To, Infinitive, Noun | Pronoun | Adverb, Comma, ..] => self.is_general(2) && follows(3, Lead::Telling),
                _ => false,
            }
    }

    /// Words that mostly start a sentence and end at a comma: `Taken together`, `To avoid this problem`.
    fn is_opener(&self) -> bool {
        let roles = self.roles(0);
        let is_plain =
            (0..self.len()).all(|at| self.is_general(at) && !matches!(roles[at], Slot | Comma | Conjunction));
        let can_open = matches!(roles[0], Preposition | To | Participle | Gerund | Adverb | Adjective | Subordinator);
        is_plain && can_open && self.before.share(&[Break]) >= 0.6 && self.after.share(&[Comma]) >= 0.6
    }

    /// `on the other hand`, `in general`, `to the best of our knowledge`.
    fn adverbial(&self, start: usize, end: usize) -> bool {
        let noun = start + 1;
        match self.roles(start)[..end - start] {
            [Preposition, Noun] if self.is_label(noun) => self.needs(start, noun) >= 0.25,
            [Preposition, Noun | Adjective | Adverb] => {
                let is_detached = end < self.len() || self.before.closed() >= 0.3 && self.after.closed() >= 0.4;
                let least = match self.topicality(noun) {
                    _ if self.text(start) == "into" || self.text(start) == "of" && !self.is_general(noun) => {
                        return false;
                    }
                    1.0.. if self.text(noun).starts_with("each ") => return false,
                    _ if self.text(start) == "of" && !is_detached => 0.9,
                    // `in mammals` names a topic, however seldom a paper repeats it.
                    _ if self.text(noun).ends_with('s') && !self.text(noun).contains(' ') => 0.85,
                    ..1.0 if is_detached => 0.35,
                    _ if is_detached => 0.7,
                    ..1.0 => 0.65,
                    _ => 0.85,
                };
                self.needs(start, noun) >= least && self.topicality(noun) < 4.0
            }
            [Preposition, Noun, Preposition, Noun] => {
                let is_fixed = self.leads(start, end - 1) >= if self.is_own_work(end - 1) { 0.1 } else { 0.5 };
                is_fixed && self.compound_preposition(start) && self.topicality(end - 1) < 2.0
            }
            _ => false,
        }
    }

    /// `in terms of`, `in order to`, `in the sense that`.
    fn compound_preposition(&self, start: usize) -> bool {
        let (noun, link) = (start + 1, start + 2);
        matches!(
            self.roles(start),
            [Preposition, Noun | Adjective | Preposition, Preposition | To | Subordinator | Wh, ..]
        ) && self.text(start) != "of"
            && self.topicality(noun) < 2.0
            && self.leads(start, link) >= if matches!(self.text(link), "in" | "by") { 0.7 } else { 0.2 }
            && self.needs(start, link) >= if self.is_general(noun) { 0.33 } else { 0.7 }
    }

    /// `as shown in`, `as described above`, `as we will see`, `when compared with`.
    fn comment(&self) -> bool {
        let is_closed = self.after.closed() >= 0.4;
        match (self.text(0), self.roles(1)) {
            (
                "as",
                [Participle | Passive | Active] | [Participle | Passive | Active, Adverb] | [Adverb, Participle],
            ) => is_closed,
            ("as", [Pronoun, Active] | [Pronoun, Active, Adverb]) => is_closed && self.text(1) == "we",
            ("as", [Noun, Active]) => self.is_label(1),
            ("as", [Participle | Passive, Preposition]) => self.leads(0, 2) >= 0.15,
            ("as", [Participle | Passive, Preposition, Noun]) => self.is_label(3),
            ("when", [Participle, Preposition]) => self.governs(1, 2),
            ("if" | "when" | "unless" | "whenever" | "where", [Adjective | Participle] | [Adverb, Participle]) => {
                is_closed
            }
            _ => false,
        }
    }

    /// `the fact that`, `a wide range of`, `the effect of <NP> on`.
    fn noun_frame(&self) -> bool {
        let (determiner, _) = self.text(0).split_once(' ').unwrap_or_default();
        match self.roles(0) {
            _ if matches!(determiner, "two" | "three" | "four" | "five" | "several" | "multiple") => false,
            // `the size of` is only a noun and its owner; `a number of` and `different kinds of` count things.
            [Noun, Preposition] if self.text(1) == "of" => {
                let counts = matches!(determiner, "a" | "an" | "large" | "different" | "various");
                counts && self.leads(0, 1) >= if self.is_general(0) { 0.65 } else { 0.8 } && self.topicality(0) < 2.0
            }
            [Noun, _] => {
                self.topicality(0) < 1.4
                    && self.noun_link(0)
                    && self.leads(0, 1) >= if determiner.is_empty() { 0.5 } else { 0.25 }
            }
            [Noun, Preposition, Slot, Preposition | To | Conjunction] => {
                let least = if matches!(self.text(3), "in" | "and") { 0.45 } else { 0.3 };
                self.is_general(0) && !determiner.is_empty() && self.text(3) != "of" && self.leads(0, 3) >= least
            }
            [Noun, Preposition, Wh] => self.is_general(0) && self.leads(0, 2) >= 0.5,
            _ => false,
        }
    }

    /// `consistent with`, `regardless of`, `as well as`.
    fn modifier_frame(&self) -> bool {
        match self.roles(0) {
            [Adjective, ..] => self.complement(0, 1) && self.leads(0, 1) >= 0.25,
            // according to the manufacturer's instructions
            [Adverb | Preposition, Preposition, Noun] => {
                self.leads(0, 1) >= 0.6 && self.attraction(0, 1) >= 0.2 && self.is_general(2) && self.ends_freely()
            }
            // `solely on` is the end of `relies solely on`.
            [Adverb, Preposition] if self.text(0).ends_with("ly") => {
                matches!(self.text(1), "of" | "to") && self.leads(0, 1) >= 0.3
            }
            [Adverb | Preposition | Subordinator, Preposition] => {
                self.text(1) != "in" && self.governs(0, 1) && self.leads(0, 1) >= 0.4
            }
            [Adverb | Preposition, Adverb | Adjective, Preposition | Subordinator] => {
                self.leads(0, 2) >= 0.7 && self.needs(0, 2) >= 0.7
            }
            _ => false,
        }
    }
}
