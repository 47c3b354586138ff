id: mediant
kind: derivation
title: The mediant of two fractions
prompt: For positive numbers with $a/b < c/d$, show that $a/b < (a + c)/(b + d)$.
symbols: {a: {domain: positive}, b: {domain: positive}, c: {domain: positive}, d: {domain: positive}}
assume: [a/b < c/d]
goal: a/b < (a + c)/(b + d)
