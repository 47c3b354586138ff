# grade batch examples/submissions --out results --assignment examples/assignment/week3.yaml
title: Week 3
problems: [ch11-A1, ch11-A3, ch11-A4, ch11-A5, ch11-C1, ch11-C2]
roster: roster.csv
out_of: 20
due: 2027-01-22 17:00
timezone: America/New_York
late: 10% a day
extensions:
  Chidi Okafor: 3 days
# A plain folder has no times, so a person says who was late.
days_late:
  student-02: 2
  everyone else: 0
