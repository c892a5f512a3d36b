"""The "PARIS (AP) -- " that opens a news story."""

from summarizer.core.patterns import lazy_pattern

_CITY = r"[A-Z][A-Z.'’-]+(?: [A-Z][A-Z.'’-]*){0,3}"
_REGION = r"(?:, ?[A-Z][a-z.][\w.]*(?: [A-Z\d][\w.]*){0,2}){1,2}"
_AGENCY = r"\((?:AP|AFP|UPI|Reuters|Xinhua|CNN|Bloomberg|dpa)\)"
_DASH = r"\s*(?:--+|[—–_]|-(?=\s))\s*"
_DATELINE = lazy_pattern(
    rf"(?:[A-Z][\w.,'’ /-]{{1,60}})?{_AGENCY}{_DASH}|(?:{_CITY}(?:{_REGION})? )?{_AGENCY} (?=[A-Z])"
    rf"|(?P<city>{_CITY})(?P<region>{_REGION})?(?: \([\w ]{{2,20}}\))?{_DASH}(?=[A-Z\d\"“`'])"
    r"(?![^.]{0,60}(?:--|[—–]) ?[a-z])"
)
# "FALSE - " is set just as a dateline is. So with no agency or region, the place must be known.
_CITIES = """
    Abu Dhabi, Abuja, Accra, Addis Ababa, Albany, Algiers, Amman, Amsterdam, Ankara, Athens,
    Atlanta, Austin, Baghdad, Baltimore, Bangkok, Barcelona, Beijing, Beirut, Belfast, Belgrade,
    Berlin, Bogota, Bonn, Boston, Brasilia, Brussels, Bucharest, Budapest, Buenos Aires, Cairo,
    Canberra, Cape Town, Caracas, Chicago, Cincinnati, Cleveland, Colombo, Copenhagen, Dakar,
    Dallas, Damascus, Denver, Detroit, Dhaka, Doha, Dubai, Dublin, Edinburgh, Frankfurt, Gaza,
    Geneva, Hanoi, Harare, Havana, Helsinki, Hollywood, Hong Kong, Honolulu, Houston, Indianapolis,
    Islamabad, Istanbul, Jakarta, Jerusalem, Johannesburg, Kabul, Karachi, Khartoum, Kiev,
    Kuala Lumpur, Kyiv, Lagos, Las Vegas, Lima, Lisbon, London, Los Angeles, Madrid, Manila,
    Melbourne, Mexico City, Miami, Milan, Milwaukee, Minneapolis, Montreal, Moscow, Mumbai, Munich,
    Nairobi, New Delhi, New Orleans, New York, Oakland, Oslo, Ottawa, Paris, Philadelphia, Phoenix,
    Pittsburgh, Prague, Rio de Janeiro, Riyadh, Rome, Sacramento, Salt Lake City, San Antonio,
    San Diego, San Francisco, San Jose, Santiago, Sao Paulo, Seattle, Seoul, Shanghai, Singapore,
    St. Louis, Stockholm, Sydney, Taipei, Tehran, Tel Aviv, The Hague, Tokyo, Toronto, Tripoli,
    Tunis, United Nations, Vancouver, Vatican City, Vienna, Warsaw, Washington, Wellington, Zurich
"""
_KNOWN = frozenset(map(str.strip, _CITIES.upper().split(",")))


def dateline_length(paragraph: str) -> int:
    """The length of the dateline that opens a paragraph, or 0."""
    match = _DATELINE.match(paragraph)
    if not match or (match["city"] and not match["region"] and match["city"] not in _KNOWN):
        return 0
    return match.end()
