"""What is read of e-mail."""

from email.message import EmailMessage

import pytest

from summarizer import SummarizerError, read_documents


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
        "-- \nWe build bridges that last.",
        "Kind regards,\nA\nHead of the bridge works at the county council",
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
