id: idempotent
kind: derivation
title: Eigenvalues of an idempotent matrix
prompt: Let $P^2 = P$ and $Pv = \lambda v$ with $v \ne 0$. Show that $\lambda$ is 0 or 1.
symbols: {P: {shape: [n, n]}, v: {shape: [n]}}
assume: [P^2 = P, P v = lambda v, v != 0]
goal: lambda = 0 or lambda = 1
