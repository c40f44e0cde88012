-- What is set aside.
select path, line, reason from quarantine order by all
