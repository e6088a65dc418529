/** Power control among links that move and interfere, after Nasir and Guo (2020). */
package fallow.power;
