id: means
kind: derivation
title: Two means
prompt: For $a, b \ge 0$, show that $\sqrt{ab} \le (a + b)/2$.
assume: [a >= 0, b >= 0]
goal: sqrt(a b) <= (a + b)/2
