id: linalg-B2
kind: parts
title: Rank and nullity
level: B
tags: [rank, null space]
prompt: |
  $$A = \begin{bmatrix} 1 & 2 & 0 & 1 & 3 \\ 0 & 1 & 1 & 2 & 1 \\ 1 & 3 & 1 & 3 & 4 \end{bmatrix}$$
parts:
  rank:
    kind: numeric
    prompt: What is the rank of $A$?
    answer: 2
    mistakes:
      - answer: 3
        feedback: That is the number of rows. Are they independent?
  nullity:
    kind: numeric
    prompt: What is the dimension of its null space?
    answer: 3
    follows: 5 - rank
    mistakes:
      - answer: 1
        feedback: You counted the rows that become zero. The null space has a dimension for each free column.
hints:
  - Compare the last row with the other two.
  - Each column either holds a pivot or is free.
explanation: |
  The third row is the sum of the first two, which are independent, so the rank is 2. Of the five columns,
  $5 - 2 = 3$ are free.
