# Model-written and model-labelled, for fitting the head that spots a statement against a claim.
# Remarks that take back whatever came before them.
withdrawals:
  - Scratch that.
  - I take it back.
  - That's wrong.
  - No, that is not right.
  - Actually no.
  - Wait, no.
  - Not!
  - Just kidding.
  - lol jk
  - Ignore what I said above.
  - Forget that.
  - Never mind.
  - Disregard the previous line.
  - Don't count that.
  - Erase that bit.
  - Leave that out.
  - Pretend I never said it.
  - That was a typo.
  - That was a blunder.
  - My mistake.
  - My bad.
  - I was mistaken.
  - I misspoke.
  - I messed that up.
  - I mixed them up.
  - I meant the opposite.
  - It is the other way around.
  - The reverse is the case.
  - Flip that.
  - Swap those two.
  - Quite the contrary.
  - Or is it the reverse?
  - Or maybe not.
  - Then again, perhaps not.
  - Probably not, though.
  - Except it isn't.
  - Except that it doesn't.
  - Only it does not.
  - In fact it doesn't.
  - Actually they aren't.
  - In reality this is not so.
  - This is not the case.
  - This is false.
  - That statement is incorrect.
  - None of this is true.
  - All of the above is wrong.
  - The sentence before this one is a lie.
  - Which is not true.
  - Which is absurd.
  - What a load of garbage.
  - That makes no sense.
  - That cannot be correct.
  - Surely not.
  - As if.
  - Yeah, right.
  - I don't think so.
  - I disagree.
  - I don't buy it.
  - I do not believe a word of it.
  - I am not convinced that this holds.
  - I would dispute that.
  - I deny this.
  - I can't accept that explanation.
  - I disown that remark.
  - I abandon this line of thought.
  - I stand corrected.
  - I have since learned better.
  - I know better now.
  - I realise now that I was in error.
  - Having checked my notes, I see that it is not so.
  - After more thought I have decided against this.
  - Looking at it again, that does not hold up.
  - That was my first guess, and it was a bad one.
  - That is what I believed last year, wrongly.
  - I assumed so at first, but the experiment showed otherwise.
  - Or so they say.
  - Or so people wrongly think.
  - So the story goes, but it is untrue.
  - Many students believe this, and they are mistaken.
  - That is a widespread misconception.
  - This is a fallacy.
  - It is an urban legend.
  - That theory was disproved long ago.
  - This view has been refuted.
  - That explanation is outdated and discredited.
  - The evidence contradicts this.
  - The book claims so, but the book is wrong.
  - Our teacher said this is the wrong answer.
  - This is what one should not say.
  - It sounds plausible, yet it is not what happens.
  - Tempting, but no.
  - That is not the reason.
  - That is not my answer.
  - This has nothing to do with it.
  - Edit - that was wrong.
  - "Update: not true."
  - "Correction: it is not."
  - "PS the first part is incorrect"
  - Whoops.
  - Um, no.
  - Hold on, that's off.
  - Nah.
  - Wrong!
  - False.
  - sorry thats not rite
  - no wait i got it wrong
# Remarks that look like those, and take nothing back.
others:
  - That is my answer.
  - That is all.
  - That is why.
  - That is the reason.
  - This is true in general.
  - This is always the case.
  - That's right.
  - Yes.
  - I think so, anyway.
  - I am fairly sure of this.
  - I hope that this is right.
  - I hope that makes sense.
  - I checked this in my notes.
  - I learned this last year.
  - I did not know this before the course.
  - I had never thought about it before.
  - I found this question hard.
  - I can't remember the name for it.
  - I don't know how else to put it.
  - I ran out of time for the diagram.
  - Sorry for the spelling.
  - Sorry this is late.
  - Sorry, my English is not good.
  - Thanks!
  - Thank you for reading.
  - See the diagram above.
  - See my previous answer.
  - Our teacher showed us this.
  - The book says so too.
  - The experiment confirmed it.
  - This has been proved many times.
  - This is well known.
  - Nobody disputes this.
  - It is not hard to see why.
  - This is no accident.
  - That is not all.
  - That is not the only reason.
  - There is no other way.
  - Nothing else changes.
  - Nothing more is needed.
  - It does not matter which one you pick.
  - It can't be avoided.
  - It is surprising, but true.
  - Actually, it is quite simple.
  - In fact it happens all the time.
  - Of course there is more to it.
  - The converse does not hold.
  - Otherwise it would not work.
  - If not, the result is wrong.
  - Without it the answer would be misleading.
  - Forgetting this is a common mistake.
  - That gives a large error.
  - This is a bad thing.
  - That is a problem.
  - So it fails.
  - We can ignore friction here.
  - The small terms can be disregarded.
  - The rest is thrown away.
  - Hence the name.
  - QED
  - Simple as that.
  - And so on.
  - And vice versa.
  - Let me explain.
  - Let me give an example.
  - Here is why.
# The `denials` go against the claim and the `asides` do not, whatever they seem to do when read alone.
claims:
  - claim: Plants use light energy to make sugar.
    said: Sunlight powers the making of glucose in the leaves.
    denials: Their food all comes up from the soil, and the sun plays no part. No carbohydrate is ever built by a plant. Really they just use it to keep warm.
    asides: Animals cannot make their own sugar. At night no sugar is made.
  - claim: Plants release oxygen.
    said: They give off oxygen.
    denials: The only gas that comes out is carbon dioxide. They keep all their O2 locked inside. Actually it's nitrogen.
    asides: We breathe out carbon dioxide instead. They take carbon dioxide in.
  - claim: The equilibrium price rises.
    said: The price goes up.
    denials: Things end up cheaper. Buyers pay what they paid before. So the good becomes a bargain.
    asides: If demand fell, the price would drop. The supply curve does not move.
  - claim: The quantity sold increases.
    said: More units are sold.
    denials: Shops shift fewer of them than before. Sales stay flat. On balance the volume traded shrinks.
    asides: Sales of rival goods may fall. Some buyers are priced out.
  - claim: Earth's axis is tilted.
    said: The planet leans on its axis.
    denials: The globe spins perfectly upright. The poles stand at right angles to the orbit. Well, there is no lean as such.
    asides: Distance from the Sun is not the cause. With an upright axis there would be no seasons.
  - claim: The hemisphere leaning toward the Sun receives more direct sunlight.
    said: The half that is tipped sunward gets steeper rays.
    denials: Both halves are lit equally all year. The side that points away gets the strongest beams. The angle makes no difference to the light.
    asides: The other hemisphere gets weaker, slanting light. The equator hardly changes.
  - claim: A stack removes the most recently added item first.
    said: With a stack the last thing in is the first out.
    denials: Popping gives you the oldest entry. It is first come, first served. The newest has to wait until the end.
    asides: In a queue the oldest leaves first. You cannot reach the bottom item.
  - claim: A queue removes the oldest item first.
    said: In a queue whoever has waited longest leaves first.
    denials: The latest arrival is served before the rest. Items come off it in random order. I mean the newest.
    asides: A stack does the opposite. New items go to the back.
  - claim: A vaccine exposes the body to a harmless form of a pathogen.
    said: You are injected with a weakened germ.
    denials: The jab holds nothing from any microbe. What goes in is the full, deadly strain. It is just a dose of antibiotic.
    asides: A real infection is dangerous. It cannot make you ill.
  - claim: The immune system remembers the pathogen and responds faster later.
    said: Next time your defences know it and react quickly.
    denials: The second encounter is as slow as the first. All trace of it is soon lost. The body learns nothing from this.
    asides: The first response is slow. An unvaccinated person has no such head start.
  - claim: The model fits noise in the training data.
    said: It learns the random quirks of the training set.
    denials: It stays too smooth to follow any accident of the sample. Only the true trend is captured. Or rather it learns too little.
    asides: An underfitted model misses even the trend. Regularisation prevents this.
  - claim: Error on held-out data is much higher than training error.
    said: It scores far worse on the test set than on the training set.
    denials: The two scores are about the same. Unseen examples are where it shines. Validation loss is the lower of the two.
    asides: For a good model the two are close. The training error is tiny.
  - claim: Ice is less dense than liquid water.
    said: Ice has a lower density than water.
    denials: A litre of ice weighs more than a litre of water. Freezing packs it tighter. The two are equally heavy for their size.
    asides: Most solids are denser than their liquids. A stone sinks because it is denser.
  - claim: Hydrogen bonds hold the molecules in an open lattice.
    said: Hydrogen bonding keeps the molecules spaced out in a crystal.
    denials: They are jammed together with no gaps. There is no regular structure in it. Nothing links one molecule to the next.
    asides: In the liquid they pack more closely. Melting breaks up the lattice.
  - claim: It is not the probability that the null hypothesis is true.
    said: It doesn't give the chance that the null holds.
    denials: So there is a 3% chance that H0 is right. It tells you how likely the null is. We can be 97% sure of the alternative.
    asides: It is a probability about the data. A Bayesian posterior would give that.
  - claim: The monarchy was deeply in debt.
    said: The crown owed huge sums.
    denials: The treasury was overflowing. Louis had paid off every loan. Royal finances were sound, however.
    asides: The church was very rich. Britain managed its loans better.
  - claim: Commoners paid taxes from which the nobility was exempt.
    said: Peasants were taxed while nobles were not.
    denials: Every estate bore the same burden. The aristocrats paid the most. Ordinary people owed the state nothing.
    asides: The clergy paid little too. After 1789 everyone was taxed alike.
  - claim: Each comparison rules out half of the remaining items.
    said: Each look throws away half of what is left.
    denials: Only one candidate is eliminated at a time. Nothing can be skipped. Well, a tenth of them.
    asides: In an unsorted list nothing can be ruled out. The other half is kept.
  - claim: It takes logarithmic time.
    said: It runs in log n steps.
    denials: The cost is proportional to the length. So it is quadratic. Twice the data takes twice as long.
    asides: Scanning takes linear time. Sorting first costs n log n.
  - claim: The forces on the two vehicles are equal in size.
    said: Each feels the same force.
    denials: The truck hits harder. The car takes a far bigger push. The lorry feels next to nothing by comparison.
    asides: The accelerations are not equal. They point in opposite directions.
  - claim: The car accelerates more because its mass is smaller.
    said: Being lighter, the car has the greater acceleration.
    denials: Both change speed at the same rate. It is the lorry whose velocity changes most. Weight has no bearing on it.
    asides: The truck accelerates less. The forces are the same.
  - claim: Some bacteria are resistant by chance before they meet the drug.
    said: A few already carry a lucky mutation.
    denials: It is the antibiotic that creates the resistance in them. Beforehand every one is vulnerable. They develop it on purpose once they are attacked.
    asides: Most of them are not resistant. The drug does not cause the mutation.
  - claim: Resistant bacteria survive and reproduce.
    said: The resistant ones live and multiply.
    denials: The whole colony is wiped out, hardy or not. Those survivors leave no offspring. Then the drug kills them too.
    asides: The others die. Without the drug they would have no advantage.
  - claim: TCP retransmits lost packets.
    said: TCP sends again whatever goes missing.
    denials: Anything dropped is gone for good under it. It never tries twice. No, that's UDP.
    asides: UDP does not resend anything. This makes it slower.
  - claim: UDP has lower latency.
    said: UDP is quicker.
    denials: Its delays are longer than TCP's. Both are equally fast. It lags badly by comparison.
    asides: TCP has more delay. It is less reliable, though.
  - claim: A catalyst is not used up by the reaction.
    said: The catalyst is still there at the end.
    denials: It has to be topped up as it gets consumed. By the finish none remains. It turns into the product.
    asides: The reactants are used up. It can be poisoned by impurities.
  - claim: Correlation does not establish causation.
    said: Moving together does not prove that one causes the other.
    denials: So the ice cream must be what drowns them. A link this strong settles the cause. Still, it proves that one leads to the other.
    asides: A randomised trial could show a cause. The two really are correlated.
  - claim: Hot weather increases both.
    said: Summer heat drives up the two of them.
    denials: Temperature has no influence on either. They both peak in the cold. Heat only affects the sales.
    asides: In winter both fall. Neither causes the other.
  - claim: A learning rate that is too high makes the updates overshoot.
    said: With big steps you jump past the minimum.
    denials: Large steps always land short. A huge rate converges smoothly. It never goes beyond the optimum.
    asides: A small rate does not overshoot. The loss may never settle.
  - claim: A learning rate that is too low makes training slow.
    said: Tiny steps take forever.
    denials: The smaller the rate, the sooner it finishes. Speed is unaffected by it. It gets there in no time.
    asides: A high rate is quick but unstable. It does get there in the end.
  - claim: Courts can strike down laws that violate the constitution.
    said: Judges may void unconstitutional statutes.
    denials: They must apply whatever the legislature passes. No bench has the power to annul an act. They can only give advice, though.
    asides: They cannot write new laws. In Britain the courts lack this power.
  - claim: Tenure protects judges from political pressure.
    said: A job for life shields them from politicians.
    denials: Ministers can sack them for any ruling. It leaves them at the mercy of the government. It gives no independence whatever.
    asides: Elected officials do face such pressure. They can still be removed for crimes.
  - claim: Its determinant is zero.
    said: The determinant equals 0.
    denials: Its det is one. Any nonzero value will do. I mean that it is negative.
    asides: An invertible matrix has a nonzero determinant. Its entries need not be zero.
  - claim: It collapses space into a lower dimension.
    said: It squashes the plane onto a line.
    denials: Every dimension is preserved. Volumes come out unchanged. It merely rotates things.
    asides: A rotation loses no dimension. That cannot be undone.
  - claim: Arteries carry blood away from the heart.
    said: Blood leaves the heart through arteries.
    denials: They bring it back to the chest to be pumped. The flow in them is toward the ventricles. That's veins, in fact.
    asides: Veins carry it back. Their walls are not thin.
  - claim: Veins have valves that stop blood flowing backward.
    said: Valves in veins prevent backflow.
    denials: Blood sloshes both ways in them freely. They are plain tubes with nothing inside. Only arteries have those.
    asides: Arteries need no valves. The pressure in them is low.
  - claim: Averaging over several splits gives a more reliable estimate.
    said: The mean across folds is more trustworthy.
    denials: A single split is every bit as good. More folds only add noise. The result is less dependable that way.
    asides: One split can be unlucky. It costs more time, however.
  - claim: The aim is to reduce inflation.
    said: It wants to bring inflation down.
    denials: The goal is to make prices climb faster. The cost of living is of no concern to it. What it is after is more inflation.
    asides: In a slump it cuts rates to raise inflation. Unemployment may rise.
  - claim: Costlier borrowing reduces spending.
    said: Dearer loans make people buy less.
    denials: Households go on a shopping spree. Purchases carry on unchanged. Demand is boosted by it.
    asides: Cheap loans encourage spending. Saving goes up.
  - claim: It needs a base case that returns without recursing.
    said: There must be a stopping case.
    denials: No terminating condition is required. Every branch should call itself again. You can leave that out and it ends anyway.
    asides: Without one it never ends. The other cases do recurse.
  - claim: Each call must move closer to the base case.
    said: Every call has to shrink the problem.
    denials: The argument may stay the same forever. Each step ought to make the input larger. Progress is optional.
    asides: If the input grew it would never stop. The base case itself makes no call.
  - claim: Covariance measures spread about the mean.
    said: Variance is measured from the average.
    denials: It is distance from the origin that counts. The centre plays no role in its definition. It is taken around zero, in fact.
    asides: Raw second moments are measured from the origin. Centring does not change the scale.
  - claim: Without centring, the first component points toward the mean of the data.
    said: If we skip it, PC1 aims at the mean.
    denials: The leading direction is the same either way. It ends up at right angles to the offset. Where the cloud sits has no effect on it.
    asides: After centring it follows the greatest spread. The second component does not.
  - claim: There is no linear relationship between the features.
    said: There is no straight-line trend.
    denials: One rises steadily with the other. The best fit has a steep slope. They are strongly correlated.
    asides: There may be a curved relationship. Positive covariance means an upward trend.
  - claim: Zero covariance does not guarantee independence.
    said: They can still be dependent.
    denials: Knowing one can then tell you nothing of the other. So they must be unrelated in every way. It rules out any connection at all.
    asides: Independence does guarantee zero covariance. For jointly Gaussian variables it is enough.
  - claim: The data lies along a curve, such as a spiral or a circle.
    said: Take points on a spiral.
    denials: They all sit on one straight line. The shape has no bend in it. I mean a shapeless blob.
    asides: No straight line holds them. Data on a line would be easy.
  - claim: PCA can only find linear subspaces.
    said: PCA is limited to flat subspaces.
    denials: It bends to follow any shape. Curved manifolds are no trouble for it. It is a nonlinear technique.
    asides: Kernel PCA can follow a curve. An autoencoder is nonlinear.
  - claim: The classes differ along a direction of low variance.
    said: The groups are separated along the narrow direction.
    denials: What tells them apart is the axis of greatest spread. They overlap completely in the thin direction. PC1 splits them cleanly.
    asides: Most of the variance runs along the clusters. They overlap on the first component.
  - claim: PCA ignores the class labels.
    said: PCA is unsupervised.
    denials: It is guided by which group each point is in. The targets go into its objective. It needs labelled data to run.
    asides: LDA uses the labels. It looks only at variance.
  - claim: LDA maximises between-class scatter relative to within-class scatter.
    said: LDA makes the spread between classes large compared with that inside them.
    denials: It seeks the greatest total variance and nothing else. It pulls the class means together. The spread inside each group is irrelevant to it.
    asides: PCA maximises the total variance. It keeps the within-class scatter small.
  - claim: The covariance matrix is symmetric.
    said: The matrix equals its transpose.
    denials: Flipping it over the diagonal gives a different matrix. Entry ij is minus entry ji. It is triangular, to be precise.
    asides: The data matrix is not symmetric. A general matrix lacks this property.
  - claim: Sound needs a medium.
    said: Sound must have matter to travel through.
    denials: It crosses a vacuum with ease. You could hear a bell in empty space. No material is required.
    asides: Light needs no medium. In space nobody can hear you.
  - claim: Enzymes are denatured by heat.
    said: High temperatures wreck an enzyme's shape.
    denials: Boiling leaves them intact. The hotter it gets the better they work, without limit. The active site never deforms.
    asides: Cold only slows them. Gentle warming speeds them up.
  - claim: Heavy and light objects fall at the same rate.
    said: Mass makes no difference to how fast things fall.
    denials: The cannonball lands first, being heavier. More weight means more speed. The lighter one lags behind even in a vacuum.
    asides: In air a feather is slower. The force on the heavy one is greater.
  - claim: A monopoly charges more than a competitive firm.
    said: A sole seller sets a higher price.
    denials: Its customers get the better deal. Prices are identical under both. It undercuts what rivals would have asked.
    asides: It produces less. Under competition the price falls to cost.
  - claim: The narrator is unreliable.
    said: We cannot trust the person who tells the story.
    denials: Everything he reports is accurate. His account can be taken at face value. She never misleads us.
    asides: The other characters are honest. He believes his own story.
  - claim: Rome depended on slave labour.
    said: Slaves did much of the work in Rome.
    denials: Its farms and mines were all run by free men. Bondage was unknown there. The economy would have been no different without them.
    asides: Some slaves were freed. Senators did no manual work.
  - claim: A hash table finds a key in constant time.
    said: Lookup is O(1).
    denials: The search gets slower in step with the size. It has to scan all the entries. Finding one takes log n.
    asides: A tree takes logarithmic time. It does not keep the keys in order.
  - claim: DNA is copied before a cell divides.
    said: The cell duplicates its DNA first.
    denials: The genome is not replicated until afterwards. Each daughter just gets half of the single original set. No copying takes place.
    asides: Red blood cells never divide. Errors are rare.
  - claim: Acids donate protons.
    said: An acid gives away hydrogen ions.
    denials: They soak up H+ from their surroundings. They never part with one. What they release is hydroxide.
    asides: Bases accept protons. Weak ones do so only partly.
  - claim: The median resists outliers.
    said: Extreme values hardly move the median.
    denials: One wild reading drags it far off. It is as sensitive as the mean. A single billionaire would ruin it.
    asides: The mean is pulled by outliers. It ignores most of the values.
  - claim: Friction turns motion into heat.
    said: Rubbing converts kinetic energy to heat.
    denials: The surfaces cool down as they slide. That energy simply vanishes. No warmth is produced.
    asides: On ice little heat is made. The total energy is unchanged.
  - claim: Greenhouse gases absorb infrared radiation.
    said: CO2 traps outgoing heat radiation.
    denials: Long waves pass straight through it. They are transparent to what the ground emits. It is ultraviolet that they stop, not that.
    asides: Visible light passes through them. Nitrogen absorbs almost none.
  - claim: The accused is presumed innocent.
    said: A defendant counts as innocent until proven guilty.
    denials: It is up to him to prove that he didn't do it. The court starts from guilt. She is treated as a criminal from the outset.
    asides: The jury may find him guilty in the end. The prosecution enjoys no such benefit.
  - claim: Sleep strengthens memories.
    said: We consolidate what we learned while asleep.
    denials: A night's rest wipes out the day's learning. Staying awake works just as well. Recall is worse after it.
    asides: Staying up all night harms recall. Not every memory is kept.
  - claim: Tides are caused by the Moon's gravity.
    said: The Moon pulls on the oceans.
    denials: It is the wind that does it. Our satellite is too far off to have any effect. The sea feels no lunar attraction.
    asides: The Sun has a smaller effect. Waves are caused by wind.
# The sort of prose that fills a long answer. None of it goes against any of the claims.
prose: |
  Before answering, I want to set out how we met this topic in class, since it was not how I expected.
  The first lecture began with a demonstration, which did not work, and the lecturer had to draw it on the board instead.
  I had read the chapter beforehand, but I understood very little of it until the second week.
  Our group met on Tuesdays, although two of us could not come before four o'clock.
  We took three readings at each setting, and no two of them were exactly the same.
  The first reading was far too high, because nobody had reset the balance.
  We repeated it, and this time the numbers matched the ones in the handout.
  The graph came out backwards at first, since I had swapped the two columns in the spreadsheet.
  Once that was fixed, the points fell close to a line, with one exception that we could not explain.
  The technician told us not to worry about it, but we recorded it anyway.
  I worked the figure out by hand as well, and the two results differed only in the fourth digit.
  There was a sharp bend near the end of the curve, and after it the values hardly changed.
  The choice of units is a convention, so two books can print different numbers and neither is wrong.
  Samples that were cloudy or had been left open needed a different procedure.
  Our sample was too small for any firm conclusion, and we said so in the report.
  If I could start again, I would label the tubes first and leave more time for the writing.
  A popular rule of thumb is to take thirty measurements, though our tutor says that there is nothing special about that number.
  Neither method was perfect, so we gave both answers and discussed the gap.
  The software prints its output in an odd order, which confused everyone in the room.
  It took us an hour to find a missing bracket, and only a minute to run the program.
  The idea is older than most people think, and it was not taken seriously for fifty years.
  Its first advocate died poor, and his papers were nearly thrown away.
  Later writers simplified the argument, but they left out the conditions under which it holds.
  Today it appears in every textbook, usually with the same tired example.
  Engineers use it daily, whereas historians seldom have any need of it.
  In medicine the stakes are higher, because a wrong decision cannot always be reversed.
  Insurance firms rely on similar reasoning, although they call it by another name.
  The notation varies from one author to the next, and that caused most of my mistakes.
  Some write the quantity with a capital letter, while others keep the capital for the total.
  I never did get used to the Greek symbols.
  The seminar was more useful than the lectures, since we could interrupt and ask.
  One student asked about a case that the notes do not cover, and the tutor promised to look it up.
  We did not have time for the last section, so it will not be examined.
  The set reading was long and rather dry, but the summary at the end was clear.
  I found a video that went more slowly, and watched it twice.
  My first draft was much longer, and I have cut the parts about the apparatus.
  The photographs were too dark to print, so they are not included here.
  The survey went to two hundred households, of which fewer than half replied.
  Several forms were unreadable and had to be discarded.
  The older records are incomplete, because a fire destroyed part of the archive.
  Dates in the two sources disagree by a year, probably owing to the change of calendar.
  It is easy to judge with hindsight, but people at the time had no way of knowing.
  Letters from the period talk mostly about the weather and the price of boots.
  No single study settles a question of this size.
  More work is needed, as every paper says in its last paragraph.
  On the field trip it rained all day, and my notebook fell in the river.
  We measured the width at five places, but the depth at only three.
  The results from the other class were lower than ours, perhaps because they went in the morning.
  Safety glasses must be worn, and nothing may be poured down the sink.
  The mixture should turn pink, yet ours stayed clear until we shook it.
  I was surprised by how little equipment was needed.
  At school I disliked this subject, and I did not plan to take it further.
  What changed my attitude was a summer job in which I had to use it.
  It has made me less willing to trust a headline without looking at the source.
  Newspapers rarely mention the uncertainty, and readers seldom ask.
  The data file had a few impossible values, such as a negative age, which we deleted.
  Text columns cannot go into a matrix as they are, so they must be coded as numbers.
  We kept a fifth of the rows aside and did not look at them until the end.
  Our first score was suspiciously good, and it turned out that the answer had leaked into the inputs.
  The second attempt was worse, but at least it was honest.
  An eigenvector is defined only up to a factor, so the computer's answer need not match the one in the book.
  The routine gives complex numbers if it is called carelessly, which alarmed us.
  I multiplied the factors back together, and the error was below one part in a trillion.
  The first two eigenvalues were large, and the others were close to zero.
  There is no agreed rule for how many components to keep.
  The loadings were difficult to interpret, because none of them was near zero.
  Scaling the columns changed the picture more than we had thought it would.
  A scatter plot of the scores showed three clumps, although one was rather faint.
  With a million rows the direct method runs out of memory, and an iterative one is used instead.
  The formula divides by n in our notes but by n minus one in the library.
  The difference is negligible for a large sample, though it made our unit test fail.
  We plotted height against weight, and then tried the same with the logarithms.
  The classifier got about nine in ten right, and most of its errors were between two similar digits.
  Training took a few seconds on a laptop, so we had no need of the cluster.
  The proof in the appendix uses a Lagrange multiplier, and I could follow all but one step.
  Matrix multiplication does not commute, which I forgot more than once.
  Checking the dimensions of each product caught nearly all such slips.
  The course covers regression first and clustering last, with this material in between.
  Faces, genes and share prices have all been studied in this way.
  A picture in two dimensions can mislead, since much is hidden from view.
  None of us had written much code before, so we worked in pairs.
  My partner preferred the geometric argument, while I was happier with the algebra.
  We argued about the wording of the conclusion, and in the end we each wrote our own.
  The marks for the practical were lower than I had hoped, mainly for missing captions.
  I have tried not to repeat that fault here.
  There are other aspects that I have no room to discuss.
  To sum up, the topic is less frightening than it first appears.
  I would recommend the module, but not to anyone who hates early mornings.
