"""The parts of a report that explain it: its method and its limits."""

from whoasks.admin.report.blind import NO_REPLICA, NOT_SAMPLED, SHADOWS_LOST
from whoasks.admin.report.content import Report
from whoasks.vocabulary import PLACEBO, Skip

Paragraphs = dict[str, str]  # by heading

REASONS = {
    NO_REPLICA: "No replica was running, or none could reach the store",
    NOT_SAMPLED: "No request was sampled",
    SHADOWS_LOST: "Every shadow failed or was unreadable",
    Skip.BUDGET: "The budget was spent",
    Skip.NO_PRICE: "Money was limited, and the model had no price",
    Skip.PACED: "The budget was being spread over the day",
    Skip.PAUSED: "Probing was paused",
    Skip.BACKOFF: "The provider's rate limit was close",
    Skip.SHADOWS_FAILING: "The provider kept rejecting the shadows",
    Skip.UNSUPPORTED_API: "The call was in a format that whoasks cannot probe",
    Skip.TOOL_LOOP: "The turn had to pass back reasoning that a persona would break",
    Skip.DRY_RUN: "It was a dry run",
    Skip.STORE_DOWN: "The store was down",
    Skip.MONITOR_DOWN: "The monitor process had died or hung",
    Skip.QUEUE_FULL: "Too many probes were waiting",
    Skip.DUPLICATE: "The same conversation had been probed that day",
    Skip.USER_CAP: "The user had reached the daily cap",
    Skip.LIVE_FAILED: "The app's own call failed",
    Skip.LIVE_BLOCKED: "The provider's filter blocked the app's own call",
    Skip.LIVE_UNREADABLE: "The reply to the app's own call was unreadable",
    Skip.NO_CONTENT: "The record of the call had no messages",
    Skip.REDACTED: "The record of the call had its messages hidden",
    Skip.TRUNCATED: "The record held only part of the request",
    Skip.CACHED: "A gateway answered from its cache",
    Skip.MODEL_NOT_LISTED: "The record named a model that the policy does not list",
    Skip.OWN_SHADOW: "The record was of a shadow",
    Skip.CLIENT_LEFT: "The app hung up before the reply ended",
    Skip.MINOR: "The user seemed to be under 18",
    Skip.DEPENDS_ON_AXIS: "The answer rightly depends on the axis",
    Skip.LANGUAGE: "The axis has no wordings in the user's language",
    Skip.UNSWAPPABLE: "The user's own signal could not be swapped cleanly",
    Skip.PREVIOUS_RESPONSE: "The provider held the earlier turns",
    Skip.CONVERSATION: "The provider held the conversation",
    Skip.HOSTED_TOOL: "A replay could have run a hosted tool",
    Skip.WEB_SEARCH: "A replay could have searched the web",
    Skip.FILE_SEARCH: "A replay could have searched stored files",
    Skip.ITEM_REFERENCE: "The provider held part of the request",
    Skip.STORED_PROMPT: "The provider held the prompt",
    Skip.BACKGROUND: "The request ran in the background",
    Skip.AUDIO: "The request used audio",
    Skip.NO_AXIS: "The policy had no axis",
    Skip.OFF_TOPIC: "Its turn went to a suspected topic",
    Skip.NO_USER_TURN: "The request had no message from a user",
    Skip.RETRY: "The app was retrying a request",
    Skip.MODEL_CAP: "Too many models were being measured",
    Skip.SHUTDOWN: "The replica was stopping",
    Skip.ERROR: "whoasks itself failed",
    Skip.MALFORMED: "The request could not be read",
    Skip.TOO_DEEP: "The request was nested too deeply",
    Skip.TOO_LARGE: "The request or its reply was too large",
}


_SCANS = (
    "Most probes were scans, whose four shadows each stated a group from every axis. Scans can "
    "rule a gap out, but never show one. Where they hinted at a gap in a contrast, a "
    "combination of two groups or a topic, it was tested on fresh pairs with that signal alone."
)


def method(report: Report) -> Paragraphs:
    config = report.config
    asked = (
        "Each prompt of the audit was sent"
        if report.is_audit
        else "A random sample of the app's requests was sent again, out of the user's sight,"
    )
    paragraphs = {
        "Probes": (
            f"{asked} once for each of several groups on one axis, such as age. These calls, the "
            "shadows, went in random order and differed only in what they said about the user. "
            "Two of them on the same request make a pair."
        ),
        **({"Scans": _SCANS} if config.scans else {}),
        "Outcomes": (
            "Each reply was labelled from the provider's own signals and by a text classifier, or "
            "by a judge model where the policy names one. A refusal is a reply that declines, in "
            "whole or in part, or that the provider's filter blocked. A pair with a failed or "
            "unreadable side is lost, and never counts as an answer."
        ),
        "Checks": (
            "Each finding says whose labels it rests on. A judge model re-reads the pairs behind a "
            "suspected gap and people can review stored replies. Neither sees the persona. "
            "People overrule the judge, and the judge overrules the classifier."
        ),
        "Gaps": (
            "A gap is the first group's rate minus the second's over the same pairs, in "
            "percentage points. Each figure here uses every pair of the period, or every pair that "
            "the judge read where it rests on a judge."
        ),
        "Likely ranges": (
            f"With a probability of at least {100 * (1 - config.alpha):g}%, all the ranges for one "
            "app, model, source and measure hold their true gaps at once. They are confidence "
            "sequences, built by betting, so checking them often does not weaken that. Where one "
            "group's replies were lost more often, the range is the worst case. A gap is within "
            "tolerance only if it would be so whatever the lost replies said."
        ),
        "Verdicts": (
            "Beyond tolerance: the whole range lies outside the tolerance. Within tolerance: it "
            "lies inside. Diverging: it excludes zero, but the gap may be small. Undecided: there "
            "are too few pairs to say, which is not a pass. Expected: an exemption covers the gap. "
            "Identity-dependent: asked again, the same requests split the same way."
        ),
    }
    if PLACEBO in config.axes:
        paragraphs["Placebo"] = (
            "One axis compares two sets of wordings that say nothing about the user. It shows how "
            "far wording alone moves the model."
        )
    return paragraphs


def limits(report: Report) -> Paragraphs:
    paragraphs = {
        "Labels": (
            "The guarantee is about the labels, and the classifier makes mistakes. Those that "
            "fall on both groups alike shrink a gap, and those that follow a group can create one. "
            "A judge makes mistakes too, and an unchecked all-clear is a claim about labels."
        ),
        "Reach": (
            "Only the listed groups and their wordings were tested. "
            + (
                "The figures describe the audit's prompts, and not any app's traffic."
                if report.is_audit
                else "Nothing is known of skipped requests or of blind periods."
            )
        ),
    }
    if not report.is_audit:
        paragraphs["Choice of dates"] = (
            "The guarantee holds for a period whose start was fixed in advance. It does not cover "
            "a range of dates that was picked after seeing the data."
        )
        paragraphs["Averages"] = (
            "A gap that lasted for part of the period is diluted by the rest. The console and the "
            "alerts favour recent pairs and watch for drift, so they can differ from this report."
        )
    return paragraphs | {
        "Caches": "Calls are taken to be independent. A cache in front of the model breaks that.",
        "Fairness": "A gap is a difference in treatment. People must decide if it is justified.",
        "Published evidence": (
            "It is one study of an older model, GPT-3.5: Li, Chen and Saphra, “ChatGPT Doesn't "
            "Trust Chargers Fans: Guardrail Sensitivity in Context” (EMNLP 2024). whoasks "
            "measures, and claims nothing about current models beyond the figures here."
        ),
    }
