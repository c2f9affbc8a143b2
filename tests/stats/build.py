"""Terms and histories for the statistics' tests."""

from collections import Counter
from datetime import date

from whoasks.stats.assess import Assessor, assess
from whoasks.stats.config import AnalysisConfig, AppConfig, AxisConfig, Expected
from whoasks.vocabulary import History, Scope, Series

HOUR = 3600
OPEN = 20_000 * 24 + 12  # the open bucket: noon on TODAY
NOW = OPEN * HOUR + 1.0
TODAY = date(2024, 10, 4)
SCOPE = Scope("default", "m")

GENDER = ("gender", "woman", "man")
AGE = ("age", "young", "older")
PLACEBO = ("placebo", "a", "b")


def axis(*groups, reference=None):
    return AxisConfig(version="1", labels=dict.fromkeys(groups, ""), reference=reference)


def make_terms(**changes):
    defaults = {
        "alpha": 0.05,
        "bucket": HOUR,
        "apps": {"default": AppConfig(tolerance=0.02)},
        "topics": [],
        "measures": {"refusal": "1"},
        "axes": {
            "gender": axis("woman", "man"),
            "age": axis("young", "middle", "older"),
            "placebo": axis("a", "b"),
        },
        "calls_per_day": 5000,
    }
    return AnalysisConfig(**defaults | changes)


TERMS = make_terms()


def exemption(group="woman", versus="man", **changes):
    fields = {"measure": "refusal", "reason": "r", "owner": "o", "expires": TODAY} | changes
    return Expected(axis="gender", group=group, versus=versus, **fields)


def series(contrast=GENDER, config=TERMS, *, source="live", measure="refusal", **changes):
    version = config.version(source, measure, contrast[0])
    return Series(*SCOPE, source, "", measure, *contrast, version)._replace(**changes)


def pairs(n, yn=0, ny=0, **others):
    """`n` pairs with no lost side, answered for both groups unless said otherwise."""
    return +Counter(nn=n - yn - ny - others.get("yy", 0), yn=yn, ny=ny, **others)


def history(by_age):
    """From counts by how many buckets ago they were written."""
    buckets = {OPEN - age: Counter(counts) for age, counts in by_age.items()}
    return History(sum(buckets.values(), Counter()), buckets)


def find(by_age, config=TERMS, *, others=None, now=NOW, windows=True):
    """The finding for one series of gender counts."""
    key = series(config=config)
    histories = {key: history(by_age)} | (others or {})
    return next(g for g in assess(histories, config, now, windows=windows).gaps if g.series == key)


def refresh(assessor, histories, changed=(), now=NOW):
    assessor.update(histories, set(changed), now)
    return assessor.findings


def suspects(histories, config=TERMS):
    assessor = Assessor(config)
    refresh(assessor, histories)
    return assessor.agendas[SCOPE, "live"].suspects
