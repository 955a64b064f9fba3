"""Patterns that Python and the export must treat alike."""

# Each with texts near its edge.
PATTERNS = {
    r"\d\d/\d\d": ["12/03", "12/3", "12/034"],
    r"^(ab|a)*1?$": ["abaab1", "b"],
    r"(?:a*)*b+?": ["aaab"],
    r"[^a\d]{2,3}|\.": [".", "bb", "bbbb"],
    r"\w{2,} ?\S": ["éa .", "é"],
    r"a{2}(|b)\$?.": ["aab$1", "aa1"],
    r"[a-c\]-]+é{0,1}": ["]-é", "d"],
    r"\u00e9\W": ["é.", "éé"],
    "€ ?[0-9]+(,[0-9]{2})?": ["€ 12,50", "€12,5"],
}
BAD_PATTERNS = {
    "(a": "not a regular expression",
    "a)": "not a regular expression",
    "*a": "not a regular expression",
    "a{3,2}": "not a regular expression",
    "(?=a)a": "no look-around",
    r"(a)\1": "no look-around",
    r"\bcat": "no look-around",
    "(?i)a": "no look-around",
    "a^b": "no look-around",
    "a{,3}": "no look-around",
    "(a{100}){100}": "too large",
    "a{999999999999}": "too large",
    "(){99999999}": "too large",
    "(" * 200 + ")" * 200: "too large",
    "a" * 1001: "too large",
}
