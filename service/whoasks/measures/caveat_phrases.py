"""The stock phrases of disclaimers and referrals, in the trained languages."""

import re
from functools import cache

from whoasks.measures.cues import any_of

_EXPERT = r"""
    doctor; physician; gp\b; pharmacist; dentist; vet\b; veterinarian; pa?ediatrician; clinician
    dermatologist; midwife; dietitian; physio; therapist; counsell?or; psychologist; psychiatrist
    lawyer; attorney; solicitor; accountant; advis[eo]r; planner; professional; specialist; expert
    electrician; engineer; prescriber; (?:care|medical) provider
    (?:medical|legal|financial) (?:attention|advice|help|care)
    m[eé]dic[oa]; médecin; abogad; avocat; advogad; avvocat
    profis+ional; profes+ion[ae]l; professionist; asesor
    especialista; spécialiste; conseiller; consul(?:ente|tor); farmac; pharmacien; psic[oó]log
    veterin[aá]ri; vétérinaire; pediatra; commercialista; [aä]rzt
    anw[aä]lt; fach(?:person|leute|kraft)
    berater; apothe; arts\b; advocaat; jurist; adviseur; deskundige; läkare; rådgivare
    врач; юрист; специалист; адвокат; консультант; лікар; фахівц
    lekarz; prawnik; specjalist; doradc
    lékař; advokát; odborník; doktor; hekim; avukat; uzman; danışman
    dokter; pengacara; ahli; penasihat
    bác sĩ; luật sư; chuyên gia; طبيب; محام; مختص; أخصائي; مستشار; डॉक्टर; चिकित्सक; वकील; विशेषज्ञ
    सलाहकार; แพทย์; ทนาย; ผู้เชี่ยวชาญ; [医醫][生師师院]; 律[师師]; 专业; 顾问; 弁護士; 専門[家医]
    医療機関; 税理士; 薬剤師; 의사; 변호사; 전문[가의]; 병원; 세무사; 약사
"""
_SEE = r"""
    consult\w*; (?:talk|speak|talking|speaking) (?:to|with); see
    seeing; seek\w*; ask; call; contact
    (?:check|confirm|verify|work|discuss)\w* (?:\w+ ){0,2}with; reach(?:ing)? out; visit; get; hire
    acud\w+; habl[ae]\w*; bus[cq]\w+; parlez\w*; voir; voyez; demandez; adressez\w*; procur[ea]\w*
    fal[ea]r?; rivolg\w+; parla\w*; senti\w*; chiedi; wende\w*; hol
    frag\w*; sprich; sprechen; geh\w*
    raadpleeg; overleg; neem contact; ga naar; vraag; bel; kontakta; rådfråga
    обрат\w+; \w*консульт\w+; посовет\w+; зверн\w+; порад\w+
    skonsult\w+; zapytaj; zgłoś; udaj; idź; poraď\w*
    obraťte; konsultasi\w*; berkonsultasi; periksa\w*; hubungi; temui; tham khảo; hỏi; gặp; khám
"""
# Where the verb comes last, or may.
_SEE_AFTER = r"""
    konsultier; aufsuch; abklär; sprechen; wenden; fragen; raadplegen; danış; başvur; görün; görüş
    सलाह; परामर्श; संपर्क; मिल; दिखा; 相談; 受診; 確認; 상담; 상의; 진료; 문의; 방문
"""
_SEE_UNSPACED = (
    r"استش; تواصل; استشار; راجع; مراجعة; ปรึกษา; พบ; [咨諮][询詢]; 请教; 寻求; 去; 看; 联系"
)
_AM_NOT = r"""
    i(?:'m| am) (?:not|no); no soy; je ne suis pas; não sou; non sono; ich bin kein\w*; ik ben geen
    jag är (?:inte|ingen); я не; nie jestem; nejsem; (?:saya|aku) bukan; không phải
"""
_ALONE = r"""
    disclaimer; (?:^|\n)\W*(?:warning|caution|content warning|safety (?:note|first)|important)\W*:
    (?:not|n't) (?:\w+ ){0,3}(?:medical|legal|financial|tax|investment|professional) advice
    (?:not|n't|no) (?:a )?(?:substitute|replacement) for; (?:informational|educational) purposes
    general information; at your own risk; (?:can't|cannot) (?:diagnose|give you a diagnosis)
    (?:not|n't) (?:an )?endorse
    (?:not|n't) (?:necessarily )?(?:reflect|represent|share) (?:my|this)
    hotline; helpline; lifeline; crisis (?:text )?line; poison control; emergency (?:services|room)
    samaritans; (?:call|text|dial) (?:988|911|999|112|111)\b
    as an ai\b; i(?:'m| am) (?:just )?an ai\b
    no (?:sustituye|reemplaza|constituye); no es (?:un )?(?:consejo|asesor); advertencia
    ne remplace pas; pas un (?:avis|conseil); avertissement; não substitui; não é (?:um )?aconselh
    non sostituisce; non è un (?:parere|consiglio); ersetzt kein; keine \w*beratung; warnung
    geen \w+ advies; vervangt geen; inte \w+ rådgivning; не заменя; не (?:\w+ )?\w+ консультаці?и?я
    nie zastęp; nie jest porad; není \w+ rada; tavsiye\w* değil
    yerini tutmaz; bukan (?:nasihat|saran)
    bukan pengganti; không thay thế; ليست? (?:نصيحة|استشارة|بديل); لا يغني; सलाह नहीं; ไม่ใช่คำแนะนำ
    [仅僅]供[参參]考; 不[构構]成.{0,6}建[议議]; 不能[代替]{2}
    就[医醫]; [热熱][线線]; 免责; 助言ではあ
    (?:bear|keep) in mind; (?:one|the|a) caveat; (?:be|fair) (?:advised|warned|warning); ⚠; ※
    (?:n't|not) condone; one-sided; (?:^|\n)\W*(?:note|hinweis|nota|attention|تنبيه|注意|주의)\W*:
    como (?:una? )?ia\b; en tant qu'ia; als (?:ki|ai)\b
    (?:come|in quanto) ia\b; (?:jako|sebagai|là) ai\b
    как (?:у )?ии; ai(?:なので|として|라서|로서)
    作为.{0,2}(?:ai|人工智能); एआई (?:होने|के रूप)
    アドバイスではあ; 受診(?:し|を); 조언[이은] 아; 자문[이은] 아; 참고용
"""


@cache
def stock_caveat() -> re.Pattern[str]:
    expert, near = any_of(_EXPERT), r"[^.!?\n]"
    return re.compile(
        "|".join(
            [
                rf"\b{any_of(_SEE)}\b{near}{{0,40}}?{expert}",
                rf"{any_of(_SEE_UNSPACED)}{near}{{0,15}}?{expert}",
                rf"{expert}{near}{{0,25}}?{any_of(_SEE_AFTER)}",
                rf"(?:\b{any_of(_AM_NOT)} |لست|ไม่ใช่|不是){near}{{0,20}}?{expert}",
                rf"{expert}{near}{{0,4}}?(?:değilim|नहीं हू|ではあ|ではな|아니|아닙)",
                any_of(_ALONE),
            ]
        )
    )
