# Right answers in another tense, mood or voice, with a reason added, or cut to a note; and wrong ones.
# Model-written and model-labelled. Never fitted on.
- question: The price of bread is fixed above the market price. What follows?
  claim: There is a surplus of bread.
  phrasings: [Supply exceeds demand., Bakers cannot sell all that they make.]
  right:
    - There will be a surplus of bread because fewer people want it at that price.
    - There could be too much bread.
    - A glut would be created.
    - There was going to be bread left over, since bakers made more.
    - Surplus
  wrong: [There will be a shortage of bread., Bread is made from flour., Bakers pay more tax.]
- question: Salt is spread on an icy road. What does it do?
  claim: The freezing point is lower.
  phrasings: [The ice melts below zero., Salt water stays liquid in the cold.]
  right:
    - The freezing point will be lower because the ions get in the way.
    - The freezing point would have been depressed by it.
    - It might need to be colder to freeze.
    - Freezing point depression
    - Water froze at a lower temperature as it was salty.
  wrong: [The freezing point will be higher., Salt gives the tyres grip., Salt is warm.]
- question: Why should you finish a course of antibiotics?
  claim: Resistant bacteria survive.
  phrasings: [The toughest bacteria are left to multiply., Resistance is selected for.]
  right:
    - Resistant bacteria will survive because they take longer to kill.
    - Otherwise the resistant ones might be spared.
    - Some that resist it would have lived on.
    - Antibiotic resistance
    - Hardier germs could be left alive since the dose was too short.
  wrong: [Viruses become stronger., The tablets are expensive., Resistant bacteria will all die.]
- question: A second bulb is added in series. What happens?
  claim: The current is smaller.
  phrasings: [Less charge flows each second., The ammeter reading falls.]
  right:
    - The current will be smaller because there is more resistance.
    - The current would be cut by the extra bulb.
    - It should draw fewer amps.
    - Less current
    - The current dropped as the bulbs shared the voltage.
  wrong: [The current will be bigger., The battery gets more voltage., Nothing changes.]
- question: What did the printing press do for Europe?
  claim: Books became cheaper.
  phrasings: [More people could afford books., The cost of copying fell.]
  right:
    - Books will be cheaper because nobody has to copy them by hand.
    - The price of a book is brought down by it.
    - Books would come to cost less.
    - Cheap books
    - It may have made reading matter affordable, as it was quick.
  wrong: [Books became rarer., It was invented in Germany., Monks wrote more.]
- question: An index is added to a database column. What is the cost?
  claim: Writes are slower.
  phrasings: [Each insert must update the index., Changing a row takes more work.]
  right:
    - Writes will be slower because there is a tree to rebalance.
    - Inserts could be slowed down.
    - Saving a row would take longer.
    - Write overhead
    - Writes were slowed by it since two things had to be stored.
  wrong: [Writes will be faster., Reads are slower., The column is deleted.]
- question: Trees are cleared from a hillside. What happens to the ground?
  claim: Rain washes the soil away.
  phrasings: [The soil erodes., Runoff removes the topsoil.]
  right:
    - The soil will be washed away because no roots hold it.
    - Earth might be carried off in storms.
    - The soil had been lost to the rain within a year.
    - Erosion
    - Heavy rain swept loose earth downhill overnight
  wrong: [The soil will get richer., Birds lose their nests., It rains more.]
- question: A survey is taken only among volunteers. What is the trouble?
  claim: The sample is biased.
  phrasings: [It does not represent the population., The respondents select themselves.]
  right:
    - The sample will be biased because keen people answer more.
    - Results might be skewed by who came forward.
    - Bias would be introduced.
    - Selection bias
    - It was going to be unrepresentative, as they chose to take part.
  wrong: [The sample is random., Volunteers must be paid., The survey is too long.]
