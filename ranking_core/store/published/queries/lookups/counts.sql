select
    (select count(*) from rankings.rejects) as rejects,
    (select count(*) from rankings.disagreements) as disagreements
