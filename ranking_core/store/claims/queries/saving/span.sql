select
    min({leading}) as lowest,
    max({leading}) as highest
from staged
