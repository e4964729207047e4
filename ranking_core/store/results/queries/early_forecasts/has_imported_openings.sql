select exists(
    select 1 from facts.quotes
    where league = %(league)s and kind = 'opening' and source = 'import'
)
