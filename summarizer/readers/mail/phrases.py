"""What mail programs write into a message, in the languages that they commonly speak."""

import re


def _names(text: str) -> frozenset[str]:
    return frozenset(name.strip() for name in text.split(","))


FROM = _names(
    """from, von, de, da, van, fra, från, frá, od, lähettäjä, feladó, kimden, de la, от, від, από,
    差出人, 发件人, 寄件者, 보낸 사람, من, מאת"""
)
SENT_OR_SUBJECT = _names(
    """sent, gesendet, envoyé, enviado, enviado el, enviada, enviada em, inviato, verzonden, sendt,
    skickat, wysłano, wysłane, odesláno, lähetetty, elküldve, gönderildi, trimis, отправлено,
    надіслано, στάλθηκε, 送信日時, 发送时间, 寄件日期, 보낸 날짜, تم الإرسال, נשלח,
    subject, betreff, objet, asunto, assunto, oggetto, onderwerp, emne, ämne, efni, temat, předmět,
    aihe, tárgy, konu, subiect, тема, θέμα, 件名, 主题, 主旨, 제목, الموضوع, נושא"""
)
FIELDS = (FROM | SENT_OR_SUBJECT) | _names(
    """date, to, cc, bcc, reply-to, importance, attachments, datum, an, à, pour, para, fecha, data,
    a, aan, til, till, dato, kopi, kopia, do, komu, vastaanottaja, címzett, kime, către, кому, дата,
    копия, προς, 宛先, 收件人, 收件者, 抄送, 받는 사람, إلى, אל"""
)

_RULE = r"[-_ ]*+"
ORIGINAL = re.compile(
    rf"-{_RULE}(?:original message|ursprüngliche nachricht|message d'origine|mensaje original"
    r"|messaggio originale|mensagem original|oorspronkelijk bericht|oprindelig meddelelse"
    r"|opprinnelig melding|ursprungligt meddelande|oryginalna wiadomość|исходное сообщение"
    rf"|原始邮件){_RULE}",
    re.I,
)
FORWARDED = re.compile(
    rf"{_RULE}(?:(?:begin )?forwarded message|(?:anfang der )?weitergeleiteten? nachricht"
    r"|(?:début du )?message (?:transféré|réexpédié)|(?:inicio del )?mensaje reenviado"
    r"|messaggio inoltrato|mensagem encaminhada|doorgestuurd bericht|videresendt (?:meddelelse"
    rf"|melding)|vidarebefordrat meddelande|пересылаемое сообщение) ?:?{_RULE}",
    re.I,
)
ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El|Il|Op|Em|Den|W dniu|Dne) (?=.*\d).*\b(?:wrote|a écrit|escribió|ha scritto"
    r"|escreveu|pisze|(?:schrieb|schreef|skrev|napisał|napsal)[^:]{0,150}) ?:"
)

_REPLY = "re|aw|sv|antw|odp|res|r|ynt|vá|отв|ответ|απ|回复|答复|回覆"
# "VS" is a forward in Danish and a reply in Finnish. Nothing is lost by taking it for the first.
_FORWARD = "fwd?|wg|tr|rv|enc|i|vs|vb|vl|pd|doorst|ilt|пересл|转发|轉寄|転送"
_TAGS = r"\s*(?:\[[^\]]{1,40}\]\s*){0,3}"
_COLON = r"(?:\[\d+\])? ?[:：]"
REPLY_PREFIX = re.compile(rf"{_TAGS}(?:{_REPLY}){_COLON}", re.I)
FORWARD_PREFIX = re.compile(rf"{_TAGS}(?:{_FORWARD}){_COLON}", re.I)
_PREFIXES = re.compile(rf"^(?:{_TAGS}(?:{_REPLY}|{_FORWARD}){_COLON})+", re.I)


def topic(subject: str) -> str:
    """A subject without its "Re:" and "Fwd:"."""
    return _PREFIXES.sub("", subject).strip().casefold()
