id: length
kind: derivation
title: An orthogonal matrix keeps length
prompt: Let $Q$ be orthogonal. Show that $\|Qx\| = \|x\|$.
symbols: {Q: {shape: [n, n]}, x: {shape: [n]}}
assume: [Q^T Q = I]
goal: norm(Q x) = norm(x)
