"""What is read of e-mail."""

from email.message import EmailMessage

import pytest

from summarizer import SummarizerError, read_documents
from summarizer.readers.files import read_bytes
from summarizer.text.sentences import split_sentences


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_documents(tmp_path / name)[0]

    return read


def message(body, subject="Re: Café", subtype="plain", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@example.com", subject
    mail["Date"] = "Thu, 04 Mar 2021 23:30:00 -0800"
    mail.set_content(body, subtype=subtype, **options)
    return mail


OLD = "The old plan was to wait."
HEADERS = "From: B <b@example.com>\nSent: Monday\nTo: a@example.com\nSubject: Plan"


@pytest.mark.parametrize(
    "rest",
    [
        f"On Mon, 1 Mar 2021, B <b@example.com>\nwrote:\n\n> {OLD}",
        f"On Mon, 1 Mar 2021, B wrote:\n{OLD}",
        f"Am 01.03.2021 um 10:00 schrieb B:\n> {OLD}",
        f"-----Original Message-----\n{HEADERS}\n\n{OLD}",
        f"________________________________\n{HEADERS}\n\n{OLD}",
        f"Från: B\nSkickat: måndag\nTill: A\nÄmne: Plan\n\n{OLD}",
        f"Oddi wrth: B <b@example.com>\nAnfonwyd: Llun\nAt: A\nPwnc: Café\n\n{OLD}",
        f"пн, 1 мар. 2021 г. в 10:00, B <b@example.com>:\n> {OLD}",
        "--\nAnn Lee\nEngineer",
        "To unsubscribe from this list, write to us.",
        "-- \nAnn Lee\nWe build bridges that last.",
        "Kind regards,\nA\nHead of the bridge works at the county council",
        "Regards,\n\nAnn Lee\n\nEngineer | Stone and Sons Ltd.\nann@example.com",
        "Sent from my phone",
        "This e-mail is confidential and intended only for the addressee.",
    ],
)
def test_mail_drops_replies_and_signatures(read, rest):
    document = read("a.eml", bytes(message(f"We start in May.\n\n{rest}\n")))
    assert (document.title, document.date) == ("Re: Café", "2021-03-04")
    assert document.text == "We start in May."


def test_mail_keeps_answers_between_quotations(read):
    body = "On 1 March, B wrote:\n> When?\nIn May.\n> Where?\nIn Leeds.\n"
    assert read("a.eml", bytes(message(body))).text == "In May.\n\nIn Leeds."


@pytest.mark.parametrize(
    ("subject", "body", "note"),
    [
        ("Plan", f"---------- Forwarded message ---------\n{HEADERS}\n\n{OLD}", []),
        ("Plan", f"-----Original Message-----\n{HEADERS}\n\n{OLD}", []),
        ("Plan", f"--- Forwarded Message ---\nSubject: Plan\nFrom: B\n\n{OLD}", []),
        ("Plan", f"Begin forwarded message:\n\n> From: b@example.com\n>\n> {OLD}", []),
        (
            "FW: Plan",
            f"Please read.\n\n{HEADERS}\n\n{OLD}\n\n{HEADERS}\n\nOlder.",
            ["Please read."],
        ),
    ],
)
def test_mail_keeps_what_is_forwarded(read, subject, body, note):
    assert read("a.eml", bytes(message(body, subject))).text.split("\n\n") == [*note, OLD]


def test_mail_forwarded_as_an_attachment(read):
    mail = message("")
    mail.add_attachment(message(OLD))
    assert read("a.eml", bytes(mail)).text == OLD


@pytest.mark.parametrize(
    "rest",
    [
        f'<div>On 1 March, B wrote:</div><blockquote type="cite"><p>{OLD}</p></blockquote>',
        f"<hr><div><b>From:</b> B<br><b>Sent:</b> Monday<br><b>To:</b> A</div><p>{OLD}</p>",
        '<div class="gmail_signature">We build bridges that last.</div>',
    ],
)
def test_html_mail(read, rest):
    body = f"<style>p {{color: red}}</style><div>It’s <b>£5</b>.</div>{rest}"
    mail = message(body, subtype="html", charset="cp1252", cte="base64")
    assert read("a.eml", bytes(mail)).text == "It’s £5."


def test_flowed_mail_is_unwrapped(read):
    mail = message("We start in \nMay.\n", params={"format": "flowed"})
    assert read("a.eml", bytes(mail)).text == "We start in May."


def test_encrypted_mail_is_refused(read):
    with pytest.raises(SummarizerError, match="encrypted"):
        read("a.eml", "Subject: A\nContent-Type: application/pkcs7-mime\n\nAAAA")


def parsed(mail):
    return read_bytes(bytes(mail), "a.eml")


def candidates(mail):
    return [sentence.text for sentence in split_sentences(parsed(mail))]


NEWS = "The pier is shut until June."


@pytest.mark.parametrize("subject", ["Pier", "Re: Pier"])
@pytest.mark.parametrize("subtype", ["plain", "html"])
@pytest.mark.parametrize(
    "middle",
    [
        "This message is intended for the deck crew.",
        "This e-mail is confidential and intended only for the addressee.",
        "--",
        "-- \nAnn Lee",
        "Thanks,\nAnn",
        "Sent from my phone",
        "From: Hull\nTo: Rotterdam\nDate: 9 June",
        "On 9 June 2021, the diver wrote:",
        "To unsubscribe a member, ring the office.",
    ],
)
def test_no_text_is_lost_on_weak_evidence(subject, subtype, middle):
    body = f"Here is the news.\n\n{middle}\n\n{NEWS}"
    if subtype == "html":
        body = "<p>" + body.replace("\n\n", "<p>").replace("\n", "<br>")
    assert NEWS in candidates(message(body, subject, subtype))


@pytest.mark.parametrize(
    "ending",
    [
        ">50% of the piles are rotten.",
        "> 50 people came.",
        "--\nPier closed from Monday",
        "--\nNorth Pier\nclosed until June",
        "Thanks,\n\nAnn\n\nMeeting moved to Friday",
        "Thanks,\nAnn\nPS the pier is shut",
        "You received this message because your permit has expired.",
        "From: The board\nTo: All crews\nSubject: Pay\n\nPay rises in June.",
    ],
)
def test_an_ending_that_says_something_is_kept(ending):
    assert parsed(message(f"Here is the news.\n\n{ending}", "Pier")).text.endswith(ending)


def test_html_keeps_its_structure_and_loses_what_it_hides():
    body = (
        '<p style="display:none">Send money.</p><ol><li>Queue here.</li></ol><table>'
        "<tr><th>Pier</th><th>Fare</th></tr><tr><td>North</td><td>£4</td></tr></table>"
    )
    document = parsed(message(body, subtype="html"))
    assert [block.kind for block in document.blocks] == ["list_item", "table_row", "table_row"]
    assert "money" not in document.text


@pytest.mark.parametrize("subject", ["Plan", "Fwd: Plan"])
def test_html_forward(subject):
    fields = HEADERS.replace("<b@example.com>", "").replace("\n", "<br>")
    body = (
        '<div>Please read.</div><blockquote type="cite"><div>Begin forwarded message:</div>'
        f"<div>{fields}</div><p>{OLD}</p></blockquote>"
    )
    assert candidates(message(body, subject, "html")) == ["Please read.", OLD]


def test_html_that_is_all_quoted_is_read():
    assert (
        parsed(message(f'<blockquote type="cite">{OLD}</blockquote>', subtype="html")).text == OLD
    )


@pytest.mark.parametrize(("plain", "html"), [("See HTML.", NEWS), (NEWS, NEWS), (NEWS, "Hello.")])
def test_the_fuller_alternative_is_read_once(plain, html):
    mail = message(plain)
    mail.add_alternative(f"<p>{html}</p>", subtype="html")
    assert candidates(mail).count(NEWS) == 1
    assert "See HTML." not in candidates(mail)


def test_every_text_part_is_read_and_a_logo_needs_no_notice():
    mail = message("Look.")
    mail.add_attachment(b"GIF89a", "image", "gif", disposition="inline", filename="logo.gif")
    mail.add_attachment(NEWS, disposition="inline")
    assert (candidates(mail), parsed(mail).notices) == (["Look.", NEWS], ())


def test_attachments_are_read_under_their_names_or_reported():
    mail = message("See these.")
    mail.add_attachment(f"# Works\n\n{NEWS}", subtype="markdown", filename="plan.md")
    mail.add_attachment("Мост.", charset="koi8-r", filename="note.txt")
    mail.add_attachment(b"%PDF-1.4", "application", "pdf", filename="torn.pdf")
    mail.add_attachment(b"GIF89a", "image", "gif", filename="scan.gif")
    document = parsed(mail)
    assert candidates(mail) == ["See these.", NEWS, "Мост."]
    assert document.blocks[3].headings == ("plan.md", "Works")
    assert [notice.split()[3] for notice in document.notices] == ["torn.pdf", "scan.gif"]


@pytest.mark.parametrize("as_file", [False, True])
def test_nesting_is_bounded(as_file):
    mail = message(NEWS)
    for _ in range(12):
        inner, mail = mail, message("See this.")
        if as_file:
            mail.add_attachment(bytes(inner), "application", "octet-stream", filename="a.eml")
        else:
            mail.add_attachment(inner)
    assert NEWS not in parsed(mail).text
    assert "nested more than" in parsed(mail).notices[0]


@pytest.mark.parametrize("year", ["9" * 20, "1970", "9999", "soon"])
def test_an_absurd_date_is_no_date(read, year):
    document = read("a.eml", f"Subject: A\nDate: Mon, 1 Jan {year} 10:00:00 +0000\n\n{NEWS}")
    assert (document.text, document.date) == (NEWS, None)


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("iso-8859-1", "cp1252", "It’s “€5”."),
        ("us-ascii", "utf-8", "It’s “€5”."),
        ("iso-2022-jp", "iso-2022-jp", "橋は閉鎖中です。"),
    ],
)
def test_labelled_encodings(read, label, encoding, text):
    source = f"Subject: {text}\nContent-Type: text/plain; charset={label}\n\n{text}"
    document = read("a.eml", source.encode(encoding))
    assert (document.title, document.text) == (text, text)


def test_a_sentence_under_the_mark_of_a_signature_is_kept(read):
    document = read(
        "a.eml", bytes(message("We start in May.\n\n-- \nThe quay closes on Friday.\n"))
    )
    assert split_sentences(document)[-1].text == "The quay closes on Friday."
