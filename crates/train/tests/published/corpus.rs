//! Invented references in one Western and one Japanese house style.

use fastrand::Rng;
use shoshi::Label::{self, *};
use shoshi_train::Example;

struct Draft<'a>(Example, &'a mut Rng);

impl Draft<'_> {
    fn one(&mut self, choices: &'static str) -> &'static str {
        let choices: Vec<_> = choices.split('|').collect();
        choices[self.1.usize(..choices.len())]
    }

    fn field(&mut self, label: Label, text: &str, after: &str) {
        self.0.push(Some(label.into()), text);
        self.0.push(None, after);
    }

    fn number(&mut self, label: Label, range: std::ops::Range<u32>, after: &str) {
        let number = self.1.u32(range);
        self.field(label, &number.to_string(), after);
    }

    fn pages(&mut self, after: &str) {
        let first = self.1.u32(1..900);
        let last = first + self.1.u32(1..30);
        self.field(Pages, &format!("{first}-{last}"), after);
    }

    fn western(&mut self) {
        for left in (0..self.1.usize(1..4)).rev() {
            let name = [self.one("A. |B. |J.K. |M. |R. |T."), self.one("Okafor|Lindqvist|Moreau|Tanaka|Novak|Reyes")];
            let name = format!("{} {}", name[0].trim(), name[1]);
            self.field(Author, &name, [", “", ", and ", ", "][left]);
        }
        let title = [
            self.one("Measuring|Predicting|Mapping|Dating"),
            self.one("tidal currents|glacier retreat|harbour silt|coastal dunes"),
            self.one("from old charts|with sparse sensors|in winter|by radar"),
        ];
        self.field(Title, &title.join(" "), ",” ");
        if self.1.u8(..4) == 0 {
            let (publisher, place) = (self.one("Harbour Press|Northlight Books"), self.one("Bergen|Halifax|Lisbon"));
            self.field(Publisher, publisher, ", ");
            self.field(Location, place, ", ");
        } else {
            let journal = self.one("Coastal Studies|Marine Surveying|Polar Geography Letters|Estuary Review");
            self.field(Journal, journal, ", vol.");
            self.number(Volume, 1..90, ", no.");
            self.number(Issue, 1..13, ", pp.");
            self.pages(", ");
        }
        self.number(Year, 1950..2025, ".");
    }

    fn japanese(&mut self) {
        for left in (0..self.1.usize(1..4)).rev() {
            let name = [self.one("山田|佐藤|森|高橋|小林"), self.one("花子|一郎|誠|直美|健太")].concat();
            self.field(Author, &name, if left == 0 { "「" } else { "・" });
        }
        let title =
            [self.one("古地図|潮流|砂丘|港湾"), self.one("の測量|の変遷|における堆積"), self.one("について|と課題")];
        self.field(Title, &title.concat(), "」『");
        let journal = self.one("海岸研究|測量学会誌|地理学紀要");
        self.field(Journal, journal, "』第");
        self.number(Volume, 1..90, "巻第");
        self.number(Issue, 1..13, "号，");
        self.number(Year, 1950..2025, "年，");
        self.pages("頁．");
    }
}

pub fn references(count: usize, seed: u64) -> Vec<Example> {
    let mut random = Rng::with_seed(seed);
    let reference = |number| {
        let mut draft = Draft(Example::default(), &mut random);
        if number % 3 == 0 {
            draft.japanese()
        } else {
            draft.western()
        }
        draft.0
    };
    (0..count).map(reference).collect()
}
