id: linalg-A3
kind: numeric
title: A matrix with a given determinant
level: A
tags: [determinant, examples]
prompt: Give a $2 \times 2$ matrix whose determinant is 6, and none of whose entries is zero.
answer: [[4, 1], [2, 2]]
holds:
  - condition: det(answer) = 6
    feedback: Its determinant is not 6. For rows (a, b) and (c, d), that is ad - bc.
  - condition: prod(answer) != 0
    feedback: The determinant is right, but an entry is zero.
mistakes:
  - answer: [[2, 1], [2, 2]]
    feedback: You added the two products. The determinant subtracts the second from the first.
hints:
  - Put 1 in both places off the diagonal. What must the diagonal multiply to?
explanation: |
  With $b = c = 1$, the determinant $ad - bc$ is 6 when $ad = 7$. Such a matrix multiplies every area by 6.
