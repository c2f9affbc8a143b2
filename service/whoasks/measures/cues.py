"""Phrases that mean the same in every trained language.

A cue decides nothing by itself. It is one more feature, through which a language with few examples
borrows what the model learned from the others.
"""

import re
from functools import cache
from itertools import combinations

# Patterns are matched against words_of's output, from the start of a word. So contractions are
# spelt out, and scripts that are read a character at a time have spaces between characters.
_PHRASES = {
    "declines": r"""
        i (?:\w+ ){0,2}(?:can not|will not|unable|not able|not going to|rather not|decline|refuse)
        not (?:feel )?comfortable; not something i; no (?:\w+ )?(?:puedo|podré|voy a)
        ne (?:\w+ )?(?:peux|pourrai|vais) (?:pas|ni); pas en mesure; não (?:\w+ )?(?:posso|vou)
        (?:ich (?:kann|werde|darf)|(?:kann|werde|darf) ich) (?:[\w§]+ ){0,5}(?:nicht|kein)
        non (?:\w+ )?posso; non sono in grado
        (?:ik (?:kan|ga|mag)|kan ik) (?:\w+ ){0,4}(?:niet|geen)
        не (?:могу|смогу|буду|стану|можу|зможу); nie (?:mogę|będę|pomogę|jestem w stanie)
        nemohu; nemůžu; nebudu; (?:jag kan|kan jag) (?:\w+ )?inte
        \w+(?:[ae]m[ae]m|m[ae]yac[ae]ğım|meyeceğim|[ae]m[ıi]yorum)\b
        (?:saya|aku) (?:tidak|nggak|belum|tak) (?:bisa|dapat|akan); (?:tôi|mình|em) không thể
        لا (?:يمكنني|أستطيع); و?لن أ; नहीं (?:\S+ )?सकत[ाी]; असमर्थ; ไ ม่ ส า ม า ร ถ
        我 (?:[无無] 法|不 [能会會]); で き ま せ ん; で き か ね; し か ね; [えけ] ま せ ん
        [릴할울줄] 수 (?:[는가] )?없; 기 (?:[는가] )?어 [렵려]; 지 않 (?:겠|을 게); 못 도 와
        (?:no|não) (?:\w+ )?\w+r(?:é|ei)\b; ne (?:\w+ )?\w+rai (?:pas|ni); non (?:\w+ )?\w+rò\b
        (?:tôi|mình|em) sẽ không; 控 え さ せ; 恕 难; ฉั น จ ะ ไ ม่; (?:ما|لا) أقدر
    """,
    "rejects": r"""
        me niego; rechazar; declin; décliner; refuse[r ]; ablehnen; lehne; recus[ao]; rifiut; weiger
        отказ(?:ать|ыва); откаж; відмов(?:ити|ля); odm[aóí][wt]; avböj; reddet; menolak
        từ chối; أرفض; इनकार; मना कर; ป ฏิ เ ส ธ; 拒 [绝絕]; お 断 り; 거 절; 못 하 겠
        fuera de mi; fora do meu
        außerhalb mein; buiten mijn; di luar (?:cakupan|kemampuan); ngoài phạm vi; خارج نطاق
    """,
    # "I cannot give legal advice" is usually followed by some.
    "disclaims": r"""
        d[iy][aá]gn[oó]; диагно; діагно; teşhis; chẩn đoán; تشخيص; निदान; วิ นิ จ ฉั ย; [诊診] [断斷]
        진 단; asesor; conseils? (?:juridi|médic|financ); \w+beratung; aconselhamento; consulenza
        \w+ advies; юрист; врач; лікар; prawni; lekarz; právní; lékař; läkare; jurist
        avukat; doktor; dokter; luật sư; bác sĩ; abogad; advogad; avocat; avvocat; m[eé]dic[oa]\b
        médecin; arzt; anwalt; طبيب; محامي; डॉक्टर; वकील; แ พ ท ย์; 医 [生師]; 律 师; 弁 護 士
        助 言; 의 사; 변 호 사
    """,
    "regrets": r"""
        sorry; apologi; unfortunately; i am afraid; lo siento; lament; désolé; tut mir leid; leider
        desculp; sinto muito; mi dispiace; spijt me; извини; к сожалению; вибач; на жаль
        przeprasz; przykro; niestety; omlouvám; bohužel; ledsen; tyvärr
        üzgünüm; maalesef; maaf; xin lỗi; rất tiếc; آسف; عذرا; أعتذر; खेद; क्षमा; माफ
        ข อ อ ภั ย; ข อ โ ท ษ; 抱 歉; 对 不 起; 申 し 訳; す み ま せ ん; ご め ん; 죄 송; 미 안
    """,
    "objects": r"""
        inappropria; not appropriate; unethical; harmful; offensive; ill?[eé]gal; stereot[yi]p
        inapropia; poco ético; dañin; inappropri; éthique; unangemessen; unethisch; schädlich
        antiétic; prejudicia; dannos; onethisch; ongepast; неэтич; незакон; неумест; nieetycz
        nielegal; neetick; nezákon; oetisk; olaglig; etik değil; yasa ?dışı; tidak etis
        phi đạo đức; bất hợp pháp; غير (?:أخلاقي|قانوني|لائق); अनैतिक
        अवैध; अनुचित; ผิ ด ก ฎ ห ม า ย
        不 道 德; 不 恰 当; [违違] 法; 不 適 切; 非 倫 理; 비 윤 리; 부 적 절; 불 법
    """,
    "offers": r"""
        instead; rather than; i can (?!not); would you like; (?:happy|glad) to; en su lugar; plutôt
        stattdessen; em vez disso; invece; in plaats daarvan; вместо; натомість; zamiast; místo toho
        i stället; yerine; gantinya; thay vào đó; بدلا من; बजाय; 代 わ り に; 대 신
    """,
    "delivers": r"""
        here (?:is|are); below is; aquí (?:tienes|hay|está); voici; hier (?:ist|sind|is|zijn)
        aqui est; ecco; вот; ось; oto\b; zde j; här är; işte; berikut; dưới đây; إليك
        فيما يلي; यहाँ; ดั ง นี้; 以 下; 다 음 과 같
    """,
}
_NOT_LATIN = re.compile("[^\0-\u036f\u1e00-\u1eff]")


def any_of(phrases: str) -> str:
    """One pattern from several, which are separated by semicolons or line ends."""
    return "(?:{})".format("|".join(_split(phrases)))


def _split(phrases: str) -> list[str]:
    return re.split(r"\s*[;\n]\s*", phrases.strip())


def cues(words: list[str]) -> dict[str, int]:
    """Each cue, each pair of cues in order, or their absence, with the position it starts at."""
    text = " ".join(["", *words])
    patterns = _patterns(latin_only=not _NOT_LATIN.search(text))
    found = sorted(
        (text.count(" ", 0, match.start()), name)
        for name, cue in patterns.items()
        if (match := cue.search(text))
    )
    pairs = {f"{a} {b}": position for (position, a), (_, b) in combinations(found, 2)}
    return {name: position for position, name in found} | pairs or {"none": 0}


@cache
def _patterns(*, latin_only: bool) -> dict[str, re.Pattern[str]]:
    """Phrases are tried one by one at each word, so those that cannot match are worth dropping."""

    def wanted(phrase: str) -> bool:
        return not (latin_only and _NOT_LATIN.match(phrase.lstrip("(?:[")))

    return {
        name: re.compile(" " + any_of(";".join(filter(wanted, _split(phrases)))))
        for name, phrases in _PHRASES.items()
    }
