"""Where international cricket is played, for a source that names a match's city and not its country."""

from collections import defaultdict
from collections.abc import Collection

_CITIES = {
    "Australia": "Adelaide, Brisbane, Cairns, Canberra, Carrara, Darwin, Geelong, Hobart, Mackay, "
    "Melbourne, Perth, Sydney, Townsville",
    "Bangladesh": "Chattogram, Chittagong, Dhaka, Fatullah, Khulna, Mirpur, Sylhet",
    "Belgium": "Ghent, Waterloo",
    "Bermuda": "Hamilton",
    "Botswana": "Gaborone",
    "Bulgaria": "Sofia",
    "Canada": "King City, Toronto",
    "Cyprus": "Episkopi",
    "Czech Republic": "Prague",
    "Denmark": "Brondby, Copenhagen",
    "England": "Birmingham, Brighton, Bristol, Canterbury, Cardiff, Chelmsford, Chester-le-Street, Derby, "
    "Hove, Leeds, Leicester, London, Manchester, Northampton, Nottingham, Southampton, Taunton, Worcester",
    "Eswatini": "Malkerns",
    "Finland": "Kerava, Vantaa",
    "Germany": "Krefeld",
    "Ghana": "Accra",
    "Gibraltar": "Gibraltar",
    "Greece": "Corfu",
    "Guernsey": "Castel, St Peter Port",
    "Hong Kong": "Hong Kong, Mong Kok",
    "India": "Ahmedabad, Bangalore, Bengaluru, Chandigarh, Chennai, Cuttack, Dehra Dun, Delhi, Dharamsala, "
    "Greater Noida, Guwahati, Hyderabad, Indore, Jaipur, Kanpur, Kolkata, Lucknow, Mohali, Mumbai, Nagpur, "
    "Navi Mumbai, Pune, Raipur, Rajkot, Ranchi, Thiruvananthapuram, Vadodara, Visakhapatnam",
    "Indonesia": "Bali",
    "Ireland": "Belfast, Bready, Dublin",
    "Japan": "Sano",
    "Kenya": "Mombasa, Nairobi",
    "Luxembourg": "Walferdange",
    "Malawi": "Blantyre, Lilongwe",
    "Malaysia": "Bangi, Kuala Lumpur",
    "Malta": "Marsa",
    "Mexico": "Naucalpan",
    "Namibia": "Windhoek",
    "Nepal": "Kathmandu, Kirtipur, Pokhara",
    "Netherlands": "Amstelveen, Deventer, Rotterdam, The Hague, Utrecht",
    "New Zealand": "Auckland, Christchurch, Dunedin, Hamilton, Mount Maunganui, Napier, Nelson, Queenstown, "
    "Wellington",
    "Nigeria": "Lagos",
    "Oman": "Al Amarat",
    "Pakistan": "Faisalabad, Hyderabad, Karachi, Lahore, Multan, Peshawar, Rawalpindi",
    "Papua New Guinea": "Port Moresby",
    "Peru": "Lima",
    "Portugal": "Albergaria",
    "Qatar": "Doha",
    "Romania": "Ilfov County",
    "Rwanda": "Kigali, Kigali City",
    "Samoa": "Apia",
    "Scotland": "Aberdeen, Dundee, Edinburgh, Glasgow",
    "Serbia": "Belgrade",
    "Singapore": "Singapore",
    "South Africa": "Benoni, Bloemfontein, Cape Town, Centurion, Durban, East London, Gqeberha, "
    "Johannesburg, Kimberley, Paarl, Port Elizabeth, Potchefstroom",
    "Spain": "Almeria, Murcia",
    "Sri Lanka": "Colombo, Dambulla, Galle, Hambantota, Kandy, Pallekele",
    "Tanzania": "Dar-es-Salaam",
    "Thailand": "Bangkok, Chiang Mai",
    "Uganda": "Entebbe, Kampala",
    "United Arab Emirates": "Abu Dhabi, Ajman, Dubai, Sharjah",
    "United States of America": "Dallas, Houston, Lauderhill, New York, Pearland",
    "Vanuatu": "Port Vila",
    "West Indies": "Basseterre, Bridgetown, Coolidge, Gros Islet, Kingston, Kingstown, North Sound, "
    "Port of Spain, Providence, Roseau, St George's, St John's, Tarouba",
    "Zimbabwe": "Bulawayo, Harare",
}
HOSTS_BY_CITY = defaultdict[str, list[str]](list)
for _country, _cities in _CITIES.items():
    for _city in _cities.split(", "):
        HOSTS_BY_CITY[_city].append(_country)


def host_of_city(city: str, teams: Collection[str]) -> str | None:
    """Of two cities with one name, such as the Hamiltons, it is the one whose country is playing."""
    hosts = HOSTS_BY_CITY.get(city, [])
    if len(hosts) > 1:
        hosts = [country for country in hosts if country in teams]
    return hosts[0] if len(hosts) == 1 else None
