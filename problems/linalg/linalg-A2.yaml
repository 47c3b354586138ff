id: linalg-A2
kind: numeric
title: A vector at right angles
level: A
tags: [orthogonality, examples]
parameters:
  a: 2..5
  b: [-3, -2, 1, 6]
  c: 1..4
prompt: Give any vector, other than zero, that is orthogonal to $(<<a>>, <<b>>, <<c>>)$.
answer: [<<-b>>, <<a>>, 0]
holds:
  - condition: answer · [<<a>>, <<b>>, <<c>>] = 0
    feedback: Its dot product with the given vector is not zero.
  - condition: answer != 0
    feedback: The zero vector is orthogonal to everything, which is why it does not count.
mistakes:
  - answer: [<<-a>>, <<-b>>, <<-c>>]
    feedback: That points the opposite way, along the same line.
hints:
  - Two vectors are orthogonal when their dot product is zero.
  - That is one equation in three unknowns. Choose two entries, and solve for the third.
explanation: |
  Set the last entry to 0, swap the other two and change one sign: $(<<-b>>, <<a>>, 0)$. A whole plane of vectors
  will do as well.
