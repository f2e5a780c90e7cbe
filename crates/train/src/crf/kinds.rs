//! Learning the kinds of work, by AdaGrad, from the model's own parses of the references that state or imply theirs.

use fastrand::Rng;

use crate::Corpus;
use crate::conventions::Conventions;
use shoshi::features::refine;
use shoshi::parser::kind::{NAMES, Row, SCALE, features, probabilities};
use shoshi::text::tokens;
use shoshi::{Model, Parser, Result};

const PASSES: usize = 5;
const RATE: f32 = 0.25;
/// The share of features that are hidden each time, so that the classifier leans on none.
const DROPOUT: f32 = 0.2;
/// The largest weight that eight bits hold.
const LARGEST: f32 = 127.0 / SCALE;

/// A reference's features, the kinds that it may be, and how often it is seen in a pass.
struct Case {
    rows: Vec<usize>,
    kinds: u16,
    weight: f32,
}

/// The classifier's rows after it has learnt these corpora. It goes on from `start`, or else has `size` rows.
pub fn learn(model: &Model, corpora: &[Corpus<'_>], start: &[Row], size: usize, random: &mut Rng) -> Result<Vec<Row>> {
    let size = if start.is_empty() { size } else { start.len() };
    let cases = cases(model, corpora, size)?;
    // References of one kind would teach that there is no other.
    if cases.iter().fold(0, |kinds, case| kinds | case.kinds).count_ones() < 2 {
        return Ok(start.to_vec());
    }
    let mut weights: Vec<_> = start.iter().map(|row| row.map(|weight| f32::from(weight) / SCALE)).collect();
    weights.resize(size, [0.0; NAMES.len()]);
    let mut squares = vec![[1.0_f32; NAMES.len()]; size];
    let (mut order, mut rows) = (Vec::new(), Vec::<usize>::new());
    for pass in 0..PASSES {
        order.clear();
        order.extend(cases.iter().flat_map(|case| std::iter::repeat_n(case, (case.weight + random.f32()) as usize)));
        random.shuffle(&mut order);
        let rate = RATE * (PASSES - pass) as f32 / PASSES as f32;
        for case in &order {
            rows.clear();
            rows.extend(case.rows.iter().filter(|_| random.f32() >= DROPOUT));
            let sums: [f32; NAMES.len()] = std::array::from_fn(|kind| rows.iter().map(|&row| weights[row][kind]).sum());
            let all = probabilities(sums);
            let wanted =
                probabilities(std::array::from_fn(|kind| if case.kinds >> kind & 1 == 1 { sums[kind] } else { -1e9 }));
            for &row in &rows {
                for kind in 0..NAMES.len() {
                    let gradient = all[kind] - wanted[kind];
                    squares[row][kind] += gradient * gradient;
                    let moved = weights[row][kind] - rate * gradient / squares[row][kind].sqrt();
                    weights[row][kind] = moved.clamp(-LARGEST, LARGEST);
                }
            }
        }
    }
    Ok(weights.into_iter().map(|row| row.map(|weight| (weight * SCALE).round() as i8)).collect())
}

fn cases(model: &Model, corpora: &[Corpus<'_>], size: usize) -> Result<Vec<Case>> {
    let (mut parser, mut cases) = (Parser::new(model), Vec::new());
    for corpus in corpora {
        let is_coarse = Conventions::of(corpus.examples).coarse;
        for example in corpus.examples {
            let kinds = if is_coarse { example.kinds } else { example.possible_kinds() };
            if kinds == 0 {
                continue;
            }
            let (spans, mut words, mut rows) = (parser.parse(&example.text)?, tokens(&example.text), Vec::new());
            if !spans.is_empty() {
                refine(&example.text, &mut words);
                features(&words, spans, size, |row| rows.push(row));
                cases.push(Case { rows, kinds, weight: corpus.weight_among(corpora.len()) });
            }
        }
    }
    Ok(cases)
}
