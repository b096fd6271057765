<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) Journal Publishing DTD v1.3 20210610//EN" "JATS-journalpublishing1-3.dtd" [
<!ENTITY leaf "Camellia">
]>
<article xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:mml="http://www.w3.org/1998/Math/MathML" article-type="research-article">
<front>
<journal-meta>
<journal-title-group><journal-title>Journal of Infusions</journal-title></journal-title-group>
<publisher><publisher-name>Kettle Press</publisher-name></publisher>
</journal-meta>
<article-meta>
<article-id pub-id-type="doi" specific-use="version">10.5555/Tea.7.2</article-id>
<article-id pub-id-type="doi">10.5555/Tea.7</article-id>
<article-id pub-id-type="arxiv">2101.00009</article-id>
<title-group>
<article-title>How <italic>&leaf;</italic> cools<xref ref-type="fn" rid="talk">*</xref></article-title>
<subtitle>a trial</subtitle>
<fn-group><fn id="talk"><p>First given as a talk.</p></fn></fn-group>
</title-group>
<contrib-group>
<contrib contrib-type="author"><name><surname>Quill</surname><given-names>Zoë</given-names></name><xref ref-type="aff" rid="a1">1</xref></contrib>
<contrib contrib-type="author"><collab>The Teapot Group<xref ref-type="aff" rid="a1">1</xref><contrib-group><contrib contrib-type="author"><name><surname>Member</surname></name></contrib></contrib-group></collab></contrib>
<aff id="a1">University of Leaves</aff>
</contrib-group>
<contrib-group><contrib contrib-type="editor"><name><surname>Blue</surname><given-names>Pen</given-names></name></contrib></contrib-group>
<pub-date pub-type="collection"><year>2020</year></pub-date>
<pub-date pub-type="ppub"><month>3</month><year>2021</year></pub-date>
<pub-date pub-type="epub"><day>05</day><month>March</month><year>2021</year></pub-date>
<permissions><license xlink:href="https://creativecommons.org/licenses/by-nc/4.0/"><license-p>Some rights are kept.</license-p></license></permissions>
<abstract abstract-type="teaser"><p>Lids help.</p></abstract>
<abstract><object-id pub-id-type="doi">10.5555/tea.7.001</object-id>
<sec><title>Background</title><p>Tea cools.</p></sec>
<sec><title>Results</title><p>A lid slows it by 12&nbsp;%.</p></sec>
</abstract>
<kwd-group><kwd>tea</kwd><kwd>heat</kwd></kwd-group>
</article-meta>
</front>
<body>
<sec id="s1"><label>1.</label><title>Cooling</title>
<p id="p1">Cups lose heat [<xref ref-type="bibr" rid="r1">1</xref>&ndash;<xref ref-type="bibr" rid="r4">4</xref>], as <xref ref-type="fig" rid="f1">Figure 1</xref> shows.<xref ref-type="fn" rid="n1"><sup>a</sup></xref></p>
<p>The law is
<disp-formula id="e1"><label>1</label><alternatives><tex-math>\documentclass{minimal}\begin{document}$$T=e^{-kt}$$\end{document}</tex-math><mml:math><mml:mi>T</mml:mi></mml:math><graphic xlink:href="e1.gif"/></alternatives></disp-formula>
where <inline-formula> <mml:math><mml:msub><mml:mi>&alpha;</mml:mi><mml:mn>0</mml:mn></mml:msub></mml:math> </inline-formula>, in Eq. <xref rid="e1"/>, is
<table-wrap id="t1"><label>Table 1</label><caption><p>Minutes to cool.</p></caption>
<alternatives><graphic xlink:href="t1"/><table><thead><tr><td colspan="2">Cup</td></tr></thead><tbody><tr><td>Open</td><td>9<xref ref-type="table-fn" rid="tn">b</xref></td></tr></tbody></table></alternatives>
<table-wrap-foot><fn id="tn"><label>b</label><p>Indoors.</p></fn></table-wrap-foot></table-wrap>
small.</p>
<sec id="s2"><title>1.1 Method</title>
<list list-type="order"><list-item><p>Boil.</p><list list-type="bullet"><list-item><p>Fresh water.</p></list-item></list></list-item><list-item><p>Pour.</p></list-item></list>
<def-list><def-item><term>Lid</term><def><p>A cover.</p></def></def-item></def-list>
<disp-quote><p>Never reboil.</p><attrib>A grandmother</attrib></disp-quote>
<boxed-text id="b1"><label>Box 1</label><caption><title>Safety</title></caption><list><list-item><p>It is hot.</p></list-item></list></boxed-text>
<statement id="th1"><label>Theorem 1.</label><p>All tea cools.</p></statement>
<preformat>pour()
  wait()</preformat>
</sec>
</sec>
</body>
<back>
<ack><p>We thank <ext-link xlink:href="https://example.org/canteen">the canteen</ext-link>.</p></ack>
<fn-group><fn id="n1"><p>Mugs too.</p></fn></fn-group>
<ref-list>
<ref id="r1"><label>1.</label><element-citation publication-type="journal">
<person-group person-group-type="author"><name><surname>Reed</surname><given-names>AB</given-names></name><name><surname>Ash</surname><given-names>C</given-names></name><etal/></person-group>
<article-title>Steam</article-title><source>Hot Lett</source><year>2019a</year><volume>3</volume><issue>2</issue><fpage>10</fpage><lpage>19</lpage><pub-id pub-id-type="doi">10.5555/Steam</pub-id>
</element-citation></ref>
<ref id="r2"><label>2.</label><mixed-citation>D. Elm and E. Oak. Saucers as heat sinks. arXiv:2101.00001v2, 2021.</mixed-citation></ref>
<ref id="r3"><label>3.</label><nlm-citation citation-type="book"><person-group person-group-type="author"><collab>Tea Board</collab></person-group><person-group person-group-type="editor"><name><surname>Yew</surname><given-names>F</given-names></name></person-group><source>The Pot</source><year>1999</year></nlm-citation></ref>
<ref id="r4"><label>4.</label><citation citation-type="journal"><name><surname>Fir</surname><given-names>G</given-names></name> (<year>2001</year>) <article-title>Cosies</article-title>. <pub-id pub-id-type="arxiv">hep-th/0101001</pub-id></citation></ref>
</ref-list>
<app-group><app id="ap"><label>A</label><title>Cups used</title><p>Six.</p></app></app-group>
</back>
<floats-group>
<fig id="f1"><label>Figure 1.</label><caption><title>A cup.</title><p>Seen from above.</p></caption><graphic xlink:href="cup.png"><alt-text>A round cup</alt-text></graphic></fig>
<fig id="f2"><label>Figure 2</label><caption><p>A pot.</p></caption><graphic xlink:href="https://example.org/pot.png"/></fig>
</floats-group>
<sub-article article-type="referee-report"><front-stub><article-id pub-id-type="doi">10.5555/tea.7.sa1</article-id></front-stub><body><p>Reject.</p></body><back><ref-list><ref id="x"><mixed-citation>The reviewer's own work.</mixed-citation></ref></ref-list></back></sub-article>
</article>
