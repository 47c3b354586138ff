id: schwarz
kind: derivation
title: The Cauchy-Schwarz inequality
prompt: Let $v \ne 0$. Show that $(u^T v)^2 \le \|u\|^2 \|v\|^2$.
symbols: {u: {shape: [n]}, v: {shape: [n]}}
assume: [v != 0]
goal: (u^T v)^2 <= norm(u)^2 norm(v)^2
