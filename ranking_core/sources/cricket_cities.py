"""Where international cricket is played, for a source that names a match's city and not its country."""

from collections.abc import Collection

_CITIES = {
    "Australia": "Adelaide, Brisbane, Cairns, Canberra, Carrara, Darwin, Geelong, Hobart, Mackay, Melbourne, "
    "Perth, Sydney, Townsville",
    "Bangladesh": "Chattogram, Chittagong, Dhaka, Fatullah, Khulna, Mirpur, Sylhet",
    "Bermuda": "Hamilton",
    "Canada": "King City, Toronto",
    "England": "Birmingham, Bristol, Canterbury, Cardiff, Chelmsford, Chester-le-Street, Derby, Hove, Leeds, "
    "Leicester, London, Manchester, Northampton, Nottingham, Southampton, Taunton, Worcester",
    "Hong Kong": "Hong Kong, Mong Kok",
    "India": "Ahmedabad, Bangalore, Bengaluru, Chandigarh, Chennai, Cuttack, Dehra Dun, Delhi, Dharamsala, "
    "Greater Noida, Guwahati, Hyderabad, Indore, Jaipur, Kanpur, Kolkata, Lucknow, Mohali, Mumbai, Nagpur, "
    "Navi Mumbai, Pune, Raipur, Rajkot, Ranchi, Thiruvananthapuram, Vadodara, Visakhapatnam",
    "Ireland": "Belfast, Bready, Dublin",
    "Kenya": "Mombasa, Nairobi",
    "Malaysia": "Bangi, Kuala Lumpur",
    "Namibia": "Windhoek",
    "Nepal": "Kathmandu, Kirtipur, Pokhara",
    "Netherlands": "Amstelveen, Deventer, Rotterdam, The Hague, Utrecht",
    "New Zealand": "Auckland, Christchurch, Dunedin, Hamilton, Mount Maunganui, Napier, Nelson, Queenstown, "
    "Wellington",
    "Nigeria": "Lagos",
    "Oman": "Al Amarat",
    "Pakistan": "Faisalabad, Hyderabad, Karachi, Lahore, Multan, Peshawar, Rawalpindi",
    "Papua New Guinea": "Port Moresby",
    "Qatar": "Doha",
    "Rwanda": "Kigali, Kigali City",
    "Scotland": "Aberdeen, Dundee, Edinburgh, Glasgow",
    "South Africa": "Benoni, Bloemfontein, Cape Town, Centurion, Durban, East London, Gqeberha, "
    "Johannesburg, Kimberley, Paarl, Port Elizabeth, Potchefstroom",
    "Sri Lanka": "Colombo, Dambulla, Galle, Hambantota, Kandy, Pallekele",
    "Thailand": "Bangkok, Chiang Mai",
    "Uganda": "Entebbe, Kampala",
    "United Arab Emirates": "Abu Dhabi, Ajman, Dubai, Sharjah",
    "United States of America": "Dallas, Houston, Lauderhill, New York, Pearland",
    "West Indies": "Basseterre, Bridgetown, Coolidge, Gros Islet, Kingston, Kingstown, North Sound, "
    "Port of Spain, Providence, Roseau, St George's, St John's, Tarouba",
    "Zimbabwe": "Bulawayo, Harare",
}
_HOSTED = {country: frozenset(cities.split(", ")) for country, cities in _CITIES.items()}


def host_of_city(city: str, teams: Collection[str]) -> str | None:
    """Of two cities with one name, such as the Hamiltons, it is the one whose country is playing."""
    hosts = [country for country, cities in _HOSTED.items() if city in cities]
    if len(hosts) > 1:
        hosts = [country for country in hosts if country in teams]
    return hosts[0] if len(hosts) == 1 else None
