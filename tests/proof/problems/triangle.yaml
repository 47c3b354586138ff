id: triangle
kind: derivation
title: The triangle inequality
prompt: Given the Cauchy-Schwarz inequality, show that $\|u + v\| \le \|u\| + \|v\|$.
symbols: {u: {shape: [n]}, v: {shape: [n]}}
assume: [abs(u^T v) <= norm(u) norm(v)]
goal: norm(u + v) <= norm(u) + norm(v)
