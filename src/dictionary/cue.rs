//! The words that announce a field, such as `Hrsg.`, `pp.` and `論文集`.

/// What a cue word announces. The words themselves are in `languages/`, and are compiled into dictionaries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Cue {
    /// The word is no cue.
    #[default]
    None,
    /// `eds`, `編`
    Editor,
    /// `trans`, `訳`
    Translator,
    /// `In`, `所収`
    Within,
    /// `and`, `et al`, `ほか`
    People,
    /// `vol`, `巻`
    Volume,
    /// `no`, `号`
    Issue,
    /// `pp`, `頁`
    Pages,
    /// `Proceedings`, `大会`
    Meeting,
    /// `Journal`, `紀要`
    Periodical,
    /// `Press`, `書房`
    Press,
    /// `University`, `研究所`
    University,
    /// `thesis`, `報告書`
    Genre,
    /// `Series`, `新書`
    Series,
    /// `edn`, `版`
    Edition,
    /// `accessed`, `doi`, `閲覧`
    Online,
}

impl Cue {
    /// Every cue, in the order of its number.
    #[rustfmt::skip]
    pub const ALL: [Self; 16] = [
        Self::None, Self::Editor, Self::Translator, Self::Within, Self::People, Self::Volume, Self::Issue, Self::Pages,
        Self::Meeting, Self::Periodical, Self::Press, Self::University, Self::Genre, Self::Series, Self::Edition,
        Self::Online,
    ];

    /// The cue's bit in a set of cues; none for [`Cue::None`].
    pub const fn bit(self) -> u16 {
        (1 << self as u16) & !1
    }
}
